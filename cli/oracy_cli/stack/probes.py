"""Checks that a service does its job for someone with its credential. Each raises if not."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg
import redis
from botocore.exceptions import ClientError
from celery import Celery
from redis.backoff import NoBackoff
from redis.retry import Retry

from oracy_backend.storage import client_for
from oracy_cli.stack.ports import LOOPBACK
from oracy_inference.client import InferenceClient, read_token

_TIMEOUT_SECONDS = 5


def database(url: str) -> None:
    with psycopg.connect(url, connect_timeout=_TIMEOUT_SECONDS) as connection:
        connection.execute("SELECT 1")


def broker(url: str) -> None:
    with redis.Redis.from_url(
        url, socket_timeout=_TIMEOUT_SECONDS, retry=Retry(NoBackoff(), retries=0)
    ) as client:
        client.ping()


def object_store(url: str) -> None:
    try:
        client_for(url).list_objects_v2(Bucket=urlsplit(url).path.strip("/"), MaxKeys=1)
    except ClientError as error:
        if error.response["Error"]["Code"] != "NoSuchBucket":  # migration creates it
            raise


def inference(url: str, key_file: Path) -> None:
    """Asks for real predictions: TorchServe's own ping is healthy before its models load."""
    InferenceClient(url, read_token(key_file)).check()


def web(port: int) -> None:
    httpx.get(
        f"http://{LOOPBACK}:{port}/healthz",
        timeout=_TIMEOUT_SECONDS,
        trust_env=False,
        verify=False,  # plain HTTP: this only saves loading the certificates
    ).raise_for_status()


def worker(broker_url: str, name: str) -> None:
    broker(broker_url)  # Celery would wait for a broker that is down
    with Celery(broker=broker_url, set_as_current=False, fixups=[]) as app:
        if not app.control.ping([name], timeout=1):
            raise TimeoutError("it does not answer through the broker")


def scheduler(pid_file: Path) -> None:
    if not psutil.pid_exists(int(pid_file.read_text())):
        raise ProcessLookupError("its process has ended")


@dataclass(frozen=True)
class Addressed:
    """A service that is reached by a URL setting."""

    setting: str
    name: str
    title: str
    probe: Callable[[], None]


def of_settings(settings: Mapping[str, str]) -> list[Addressed]:
    """A probe for each service that `settings` holds the URL of."""
    key_file = Path(settings.get("ORACY_INFERENCE_KEY_FILE", ""))
    known: list[tuple[str, str, str, Callable[[str], None]]] = [
        ("ORACY_DATABASE_URL", "postgres", "The database", database),
        ("ORACY_REDIS_URL", "valkey", "The broker", broker),
        ("ORACY_S3_URL", "minio", "The object store", object_store),
        ("ORACY_INFERENCE_URL", "torchserve", "TorchServe", partial(inference, key_file=key_file)),
    ]
    return [
        Addressed(setting, name, title, partial(probe, settings[setting]))
        for setting, name, title, probe in known
        if setting in settings
    ]
