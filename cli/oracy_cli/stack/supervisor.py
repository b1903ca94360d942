"""Starts services, restarts those that die, and stops them all."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec

from oracy_cli.background import in_background
from oracy_cli.stack.errors import StackError
from oracy_cli.stack.home import Home, try_lock
from oracy_cli.stack.service import Process, Service, python_command

_POLL_SECONDS = 0.1
_FIRST_DELAY_SECONDS = 0.5
_LONGEST_DELAY_SECONDS = 30
_STEADY_SECONDS = 60
_ATTEMPTS_TO_START = 3
_LOG_LINES_SHOWN = 12


class _Keeper:
    """The supervisor's end of `keeper.py`."""

    def __init__(self, process: Process, log: Path | None, lock: int) -> None:
        """With no log, the output goes where ours does."""
        self.started_at = time.monotonic()
        self._child = subprocess.Popen(
            python_command("oracy_cli.stack.keeper", str(log or "")),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL if log else None,
            bufsize=0,
            pass_fds=[lock],
            start_new_session=True,  # Ctrl-C must reach only the supervisor
        )
        assert self._child.stdin is not None
        self._pipe = self._child.stdin
        self._pipe.write(msgspec.json.encode(process) + b"\n")

    def status(self) -> int | None:
        if self._child.returncode is None and self._child.poll() is not None:
            self._pipe.close()
            # Only a keeper that was itself killed leaves anyone in its group.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._child.pid, signal.SIGKILL)
        return self._child.returncode

    def stop(self) -> None:
        self._pipe.close()
        while self.status() is None:
            time.sleep(0.02)


@dataclass
class _Supervised:
    service: Service
    keeper: _Keeper
    probing: Future[None] | None = None
    trouble: str | None = "it does not answer"
    """Why it is not ready, or None once this process has passed its probe."""
    has_been_ready: bool = False
    crashes: int = 0
    restart_at: float | None = None


class Supervisor:
    def __init__(self, home: Home, say: Callable[[str], None]) -> None:
        self._home = home
        self._say = say
        self._supervised: dict[str, _Supervised] = {}

    def __enter__(self) -> Self:
        self._home.folder("logs")
        # Every keeper inherits this lock, so it is free only when an earlier run has wholly ended.
        self._lock = (self._home.folder("run") / "services.lock").open("ab")
        if not try_lock(self._lock):
            self._say("Waiting for the services of the last run to stop.")
            while not try_lock(self._lock):
                time.sleep(_POLL_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        for supervised in reversed(self._supervised.values()):
            supervised.keeper.stop()
        self._lock.close()

    def start(self, service: Service) -> None:
        """Services stop in the reverse of the order in which they were started."""
        keeper = self._launch(service.name, service.process)
        self._supervised[service.name] = _Supervised(service, keeper)

    def run(self, name: str, title: str, process: Process) -> None:
        """Runs a one-off job to its end."""
        if status := self._finish(self._launch(name, process)):
            raise self._failure(name, f"{title} failed ({_describe(status)}).")

    def run_on_terminal(self, process: Process) -> int:
        """Runs a one-off job that speaks for itself, and returns its exit status."""
        return self._finish(_Keeper(process, None, self._lock.fileno()))

    def _finish(self, keeper: _Keeper) -> int:
        try:
            while (status := keeper.status()) is None:
                self.tend()
        finally:
            keeper.stop()
        return status

    def wait_until_ready(self, service: Service, seconds: float = 300) -> None:
        deadline = time.monotonic() + seconds
        supervised = self._supervised[service.name]
        while supervised.trouble is not None:
            if time.monotonic() > deadline:
                problem = f"{service.title} was not ready after {seconds:g} s: {supervised.trouble}"
                raise self._failure(service.name, problem)
            self.tend()

    def tend(self) -> None:
        """Waits a moment, restarts whatever has died, and probes whatever is not yet ready."""
        time.sleep(_POLL_SECONDS)
        for each in self._supervised.values():
            if each.restart_at is not None:
                if time.monotonic() >= each.restart_at:
                    each.keeper = self._launch(each.service.name, each.service.process)
                    each.restart_at = None
            elif (status := each.keeper.status()) is not None:
                self._plan_restart(each, status)
            elif each.trouble is not None:
                self._probe(each)

    def _probe(self, starting: _Supervised) -> None:
        if starting.probing is None:
            starting.probing = in_background(starting.service.probe)
        elif starting.probing.done():
            error = starting.probing.exception()
            starting.probing = None
            starting.trouble = None if error is None else str(error)
            if error is None and starting.has_been_ready:
                self._say(f"{starting.service.title} is working again.")
            starting.has_been_ready |= error is None

    def _plan_restart(self, dead: _Supervised, status: int) -> None:
        now = time.monotonic()
        was_steady = now - dead.keeper.started_at > _STEADY_SECONDS
        dead.crashes = 1 if was_steady else dead.crashes + 1
        name, title = dead.service.name, dead.service.title
        if not dead.has_been_ready and dead.crashes >= _ATTEMPTS_TO_START:
            raise self._failure(name, f"{title} could not start ({_describe(status)}).")
        delay = min(_FIRST_DELAY_SECONDS * 2 ** min(dead.crashes - 1, 16), _LONGEST_DELAY_SECONDS)
        dead.restart_at = now + delay
        dead.probing, dead.trouble = None, "it has stopped"
        self._say(
            f"{title} stopped ({_describe(status)}). Restarting it in {delay:g} s. "
            f"Its log is {self._home.log_file(name)}"
        )

    def _launch(self, name: str, process: Process) -> _Keeper:
        return _Keeper(process, self._home.log_file(name), self._lock.fileno())

    def _failure(self, name: str, problem: str) -> StackError:
        log = self._home.log_file(name)
        lines = log.read_text(errors="replace").splitlines() if log.exists() else []
        ending = "".join(f"\n  {line}" for line in lines[-_LOG_LINES_SHOWN:])
        return StackError(problem, f"The end of {log}:{ending}")


def _describe(status: int) -> str:
    number = -status if status < 0 else status - 128
    return f"signal {number}" if 0 < number < signal.NSIG else f"exit status {status}"
