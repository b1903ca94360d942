"""A small process that stands between the supervisor and one service.

The supervisor writes a `Process` to its standard input and closes that to stop the service. The
kernel closes it too, however the supervisor dies. The keeper adopts the service's orphans, so
when it exits the whole family is gone, even members that left the process group.
"""

import contextlib
import ctypes
import logging
import os
import pwd
import select
import signal
import subprocess
import sys
import threading
import time
from logging.handlers import RotatingFileHandler
from typing import IO

import msgspec
import psutil

from oracy_cli.stack.service import Process

LOG_BYTES = 5_000_000
OLD_LOGS = 2
_LONGEST_LINE = 64_000
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36

_prctl = ctypes.CDLL(None).prctl


def _write(log: logging.Handler, line: str) -> None:
    log.handle(logging.makeLogRecord({"msg": line}))


def _copy_output(output: IO[bytes] | None, log: logging.Handler) -> None:
    while output and (line := output.readline(_LONGEST_LINE)):
        _write(log, line.decode(errors="replace").rstrip("\n"))


def _start(process: Process, is_logged: bool) -> subprocess.Popen[bytes]:
    account = pwd.getpwnam(process.user) if process.user else None
    return subprocess.Popen(
        process.command,
        cwd=process.folder,
        env=process.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE if is_logged else None,
        stderr=subprocess.STDOUT if is_logged else None,
        user=account.pw_uid if account else None,
        group=account.pw_gid if account else None,
        extra_groups=[] if account else None,
        preexec_fn=lambda: _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL.value),
    )


def _wait_for_end(service: subprocess.Popen[bytes], process: Process) -> None:
    while service.poll() is None:
        supervisor_has_hung_up, _, _ = select.select([sys.stdin], [], [], 0.1)
        if supervisor_has_hung_up:
            service.send_signal(process.stop_signal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                service.wait(process.grace_seconds)
            return
        _reap_orphans(service.pid)


def _reap_orphans(service_pid: int) -> None:
    while ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if ended.si_pid == service_pid:
            return
        os.waitpid(ended.si_pid, 0)


def _kill_family() -> None:
    while children := psutil.Process().children():  # each death hands us the next generation
        for child in children:
            child.kill()
            child.wait()


def keep(process: Process, log_file: str) -> int:
    log = (
        RotatingFileHandler(log_file, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8")
        if log_file
        else logging.NullHandler()
    )
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    _write(log, f"--- started {time.strftime('%Y-%m-%d %H:%M:%S %Z')}")
    try:
        service = _start(process, is_logged=bool(log_file))
    except OSError as error:
        _write(log, f"Could not run {process.command[0]}: {error}")
        return 1
    assert service.stdin is not None
    copier = threading.Thread(target=_copy_output, args=(service.stdout, log))
    copier.start()
    with contextlib.suppress(BrokenPipeError), service.stdin:
        service.stdin.write(process.stdin.encode())
    _wait_for_end(service, process)
    service.kill()
    status = service.wait()
    _kill_family()
    copier.join()
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    os.umask(0o077)
    logging.raiseExceptions = False  # on a full disk, lose log lines quietly
    # A service manager signals every process at once; the supervisor decides the order.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    sys.exit(keep(msgspec.json.decode(sys.stdin.buffer.readline(), type=Process), sys.argv[1]))
