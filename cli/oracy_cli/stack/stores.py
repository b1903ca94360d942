"""The embedded broker (Valkey) and object store (MinIO)."""

from functools import partial

from oracy_cli.stack import probes
from oracy_cli.stack.home import Home, Secrets
from oracy_cli.stack.ports import LOOPBACK
from oracy_cli.stack.programs import MINIO, VALKEY
from oracy_cli.stack.service import Process, Service

_STORE_USER = "oracy"
_BUCKET = "oracy"


def broker_url(secrets: Secrets, port: int) -> str:
    return f"redis://:{secrets.broker}@{LOOPBACK}:{port}/0"


def valkey(home: Home, secrets: Secrets, port: int) -> Service:
    # Nothing is saved: PostgreSQL holds every job, so the broker may lose what it has.
    settings = f'bind {LOOPBACK}\nport {port}\nrequirepass {secrets.broker}\nsave ""\n'
    process = Process(
        command=[str(VALKEY.executable), "-"],
        folder=str(home.folder("run")),
        environment={},
        stdin=settings,
    )
    return Service("valkey", "Valkey", process, partial(probes.broker, broker_url(secrets, port)))


def object_store_url(secrets: Secrets, port: int) -> str:
    return f"http://{_STORE_USER}:{secrets.object_store}@{LOOPBACK}:{port}/{_BUCKET}"


def minio(home: Home, secrets: Secrets, port: int) -> Service:
    folder = str(home.folder("minio"))
    process = Process(
        command=[str(MINIO.executable), "server", f"--address={LOOPBACK}:{port}", "data"],
        folder=folder,
        environment={
            "HOME": folder,
            "MINIO_ROOT_USER": _STORE_USER,
            "MINIO_ROOT_PASSWORD": secrets.object_store,
            "MINIO_BROWSER": "off",
            "MINIO_UPDATE": "off",
            "MINIO_CALLHOME_ENABLE": "off",
        },
    )
    probe = partial(probes.object_store, object_store_url(secrets, port))
    return Service("minio", "MinIO", process, probe)
