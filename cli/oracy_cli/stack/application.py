"""Oracy's own processes: the web app, the workers and the scheduler."""

import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from oracy_cli.stack import probes
from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import LOOPBACK
from oracy_cli.stack.service import Process, Service, python_command
from oracy_cli.stack.settings import django_environment
from oracy_cli.stack.torchserve import worker_count

_WEB_GRACE_SECONDS = 3
_CELERY = python_command("celery", "--app=oracy_workers.app:app")


def web_command(host: str, port: int) -> list[str]:
    return python_command(
        *("uvicorn", "oracy_backend.asgi:application", f"--host={host}", f"--port={port}"),
        # Requests are not logged, because an address can hold a one-time link.
        *("--no-access-log", "--log-level=warning", "--no-server-header", "--lifespan=off"),
        f"--timeout-graceful-shutdown={_WEB_GRACE_SECONDS}",
    )


def worker_command(name: str) -> list[str]:
    return [
        *(*_CELERY, "worker", f"--hostname={name}", "--loglevel=warning"),
        *("--without-gossip", "--without-mingle", "--without-heartbeat"),
    ]


def scheduler_command(pid_file: Path) -> list[str]:
    """It keeps its schedule in the folder where it runs."""
    return [*_CELERY, "beat", f"--pidfile={pid_file}", "--loglevel=warning"]


def worker_name(port: int) -> str:
    return f"oracy@port-{port}"


def _pid_file(home: Home) -> Path:
    return home.path / "run" / "scheduler.pid"


def clear_leftovers(home: Home) -> None:
    shutil.rmtree(home.folder("tmp"))
    home.folder("tmp")
    _pid_file(home).unlink(missing_ok=True)


def services(home: Home, settings: Mapping[str, str], port: int) -> list[Service]:
    environment = django_environment(settings) | {
        "TMPDIR": str(home.folder("tmp")),  # recordings pass through temporary files
        "ORACY_INFERENCE_WORKERS": str(worker_count()),  # the worker sizes its pool by this
    }
    del environment["ORACY_MIGRATION_DATABASE_URL"]
    process = partial(Process, folder=str(home.folder("run")), environment=environment)
    pid_file = _pid_file(home)
    return [
        Service(
            "web",
            "The web app",
            process(web_command(LOOPBACK, port)),
            partial(probes.web, port),
        ),
        Service(
            "worker",
            "The worker",
            process(worker_command(worker_name(port)), grace_seconds=5),
            partial(probes.worker, settings["ORACY_REDIS_URL"], worker_name(port)),
        ),
        Service(
            "scheduler",
            "The scheduler",
            process(scheduler_command(pid_file), grace_seconds=3),
            partial(probes.scheduler, pid_file),
        ),
    ]
