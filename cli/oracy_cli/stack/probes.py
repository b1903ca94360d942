"""Checks that a service does its job for someone with its credential. Each raises if not."""

from urllib.parse import unquote, urlsplit

import boto3
import psycopg
import redis
from botocore.config import Config
from botocore.exceptions import ClientError
from redis.backoff import NoBackoff
from redis.retry import Retry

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
    parts = urlsplit(url)
    client = boto3.client(
        "s3",
        endpoint_url=f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
        aws_access_key_id=unquote(parts.username or ""),
        aws_secret_access_key=unquote(parts.password or ""),
        config=Config(
            connect_timeout=_TIMEOUT_SECONDS,
            read_timeout=_TIMEOUT_SECONDS,
            retries={"total_max_attempts": 1},
        ),
    )
    try:
        client.list_objects_v2(Bucket=parts.path.strip("/"), MaxKeys=1)
    except ClientError as error:
        if error.response["Error"]["Code"] != "NoSuchBucket":  # migration creates it
            raise
