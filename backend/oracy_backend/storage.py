"""The object store: MinIO or any S3."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

import boto3
from botocore import exceptions
from botocore.awsrequest import AWSResponse
from botocore.config import Config
from botocore.response import StreamingBody
from django.conf import settings
from django.db import connection

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client


class StoreBusyError(Exception):
    """The store is starting, overloaded or full."""


UNAVAILABLE = (exceptions.ConnectionError, exceptions.HTTPClientError, StoreBusyError)


def _raise_if_busy(http_response: AWSResponse, **_: object) -> None:
    if http_response.status_code in (503, 507):
        raise StoreBusyError(f"The object store answered {http_response.status_code}.")


@cache
def client_for(s3_url: str) -> "S3Client":
    """One client a process: making one takes a tenth of a second."""
    url = urlsplit(s3_url)
    client = boto3.Session().client(
        "s3",
        endpoint_url=f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
        aws_access_key_id=unquote(url.username or ""),
        aws_secret_access_key=unquote(url.password or ""),
        region_name="us-east-1",
        config=Config(
            s3={"addressing_style": "path"},
            proxies={},
            connect_timeout=3,
            retries={"mode": "standard", "total_max_attempts": 2},
            max_pool_connections=64,
            # Not every S3 knows the newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        ),
    )
    client.meta.events.register("after-call.s3", _raise_if_busy)
    return client


def _client() -> "S3Client":
    if connection.in_atomic_block:
        raise RuntimeError("A transfer must not hold a transaction open.")
    return client_for(settings.S3_URL)


def _bucket() -> str:
    return urlsplit(settings.S3_URL).path.strip("/")


def check_bucket() -> None:
    _client().head_bucket(Bucket=_bucket())


def ensure_bucket() -> None:
    try:
        check_bucket()
    except exceptions.ClientError:
        _client().create_bucket(Bucket=_bucket())


def put_bytes(key: str, data: bytes) -> None:
    _client().put_object(Bucket=_bucket(), Key=key, Body=data)


def put_file(key: str, path: Path) -> None:
    _client().upload_file(str(path), _bucket(), key)


def open_object(key: str) -> StreamingBody:
    return _client().get_object(Bucket=_bucket(), Key=key)["Body"]


def open_range(key: str, span: range) -> StreamingBody:
    wanted = f"bytes={span.start}-{span.stop - 1}"
    return _client().get_object(Bucket=_bucket(), Key=key, Range=wanted)["Body"]


def get_bytes(key: str) -> bytes:
    return open_object(key).read()


def delete(key: str) -> None:
    _client().delete_object(Bucket=_bucket(), Key=key)


def list_keys(folder: str) -> list[str]:
    pages = _client().get_paginator("list_objects_v2").paginate(Bucket=_bucket(), Prefix=folder)
    return [entry["Key"] for page in pages for entry in page.get("Contents", [])]


def delete_folder(folder: str) -> None:
    # One by one: S3 stores disagree on the checksum that a bulk delete must carry.
    for key in list_keys(folder):
        delete(key)
