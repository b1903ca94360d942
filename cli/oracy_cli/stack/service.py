"""What a service is, apart from whatever runs it."""

import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass

import msgspec


def python_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", module, *arguments]  # -P: import nothing from the folder


class Process(msgspec.Struct, frozen=True):
    """How to start and stop a program. Secrets go in `environment` or `stdin`, never `command`."""

    command: list[str]
    folder: str
    environment: dict[str, str]
    stdin: str = ""
    user: str | None = None
    stop_signal: int = signal.SIGTERM.value
    grace_seconds: float = 10


@dataclass(frozen=True)
class Service:
    name: str
    title: str
    process: Process
    probe: Callable[[], None]
    """Raises unless the service is doing its job."""
