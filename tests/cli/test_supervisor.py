import re
import signal
import subprocess
import sys

import psutil
import pytest

from oracy_cli.stack import keeper
from oracy_cli.stack.errors import StackError
from oracy_cli.stack.home import Home
from oracy_cli.stack.service import Process, Service
from oracy_cli.stack.supervisor import Supervisor
from tests.cli.launch import is_alive, wait_for

# Deaf to SIGTERM, with a child that leaves its process group, as PostgreSQL's children do.
STUBBORN_FAMILY = """
import os, pathlib, signal, subprocess, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen(["sleep", "600"], start_new_session=True)
pathlib.Path("draft").write_text(f"{os.getpid()} {child.pid}")
os.rename("draft", "pids")
time.sleep(600)
"""

SUPERVISE = """
import pathlib, sys
from tests.cli.test_supervisor import STUBBORN_FAMILY, Home, Supervisor, _service
home = Home(pathlib.Path(sys.argv[1]))
with Supervisor(home, print) as supervisor:
    supervisor.start(_service(home, STUBBORN_FAMILY))
    while True:
        supervisor.tend()
"""


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def _service(home, script):
    process = Process([sys.executable, "-c", script], str(home.path), {}, grace_seconds=0.3)
    return Service("sample", "The sample", process, (home.path / "pids").read_text)


def _take_family(home):
    pids = (home.path / "pids").read_text().split()
    (home.path / "pids").unlink()
    return [psutil.Process(int(pid)) for pid in pids]


def _start(supervisor, home, script=STUBBORN_FAMILY):
    service = _service(home, script)
    supervisor.start(service)
    supervisor.wait_until_ready(service)


def _tend_until_recovered(supervisor, said):
    before = len(said)
    wait_for(lambda: supervisor.tend() or "The sample is working again." in said[before:])


def test_stopping_ends_a_family_that_ignores_signals(home):
    with Supervisor(home, print) as supervisor:
        _start(supervisor, home)
        family = _take_family(home)
    assert not any(map(is_alive, family))


def test_a_crash_clears_the_orphans_and_restarts_ever_more_slowly(home):
    said = []
    with Supervisor(home, said.append) as supervisor:
        _start(supervisor, home)
        for _ in range(3):
            parent, child = _take_family(home)
            parent.kill()
            _tend_until_recovered(supervisor, said)
            assert not is_alive(child)
    delays = re.findall(r"\(signal 9\). Restarting it in (\S+) s", "\n".join(said))
    assert delays == ["0.5", "1", "2"]


def test_a_service_whose_keeper_is_killed_is_replaced(home):
    said = []
    with Supervisor(home, said.append) as supervisor:
        _start(supervisor, home, STUBBORN_FAMILY.replace("start_new_session=True", ""))
        family = _take_family(home)
        family[0].parent().kill()
        _tend_until_recovered(supervisor, said)
        assert not any(map(is_alive, family))


def test_killing_the_supervisor_leaves_nothing_for_the_next_one(home, pytestconfig):
    command = [sys.executable, "-c", SUPERVISE, home.path]
    with subprocess.Popen(command, cwd=pytestconfig.rootpath) as supervisor:
        wait_for((home.path / "pids").exists)
        family = _take_family(home)
        supervisor.send_signal(signal.SIGKILL)
    with Supervisor(home, print):
        assert not any(map(is_alive, family))


def test_a_service_that_cannot_start_shows_the_end_of_its_log(home):
    with Supervisor(home, print) as supervisor, pytest.raises(StackError) as raised:
        _start(supervisor, home, "raise SystemExit('no room at 100%s')")
    assert raised.value.problem == "The sample could not start (exit status 1)."
    assert "no room at 100%s" in raised.value.fix


def test_a_service_that_never_answers_is_given_up_on(home):
    service = _service(home, "import time; time.sleep(600)")
    with Supervisor(home, print) as supervisor:
        supervisor.start(service)
        with pytest.raises(StackError, match="was not ready after 1 s"):
            supervisor.wait_until_ready(service, seconds=1)


def test_a_missing_program_is_named(home):
    missing = Process([str(home.path / "absent")], str(home.path), {})
    with Supervisor(home, print) as supervisor, pytest.raises(StackError, match="absent"):
        supervisor.run("job", "The job", missing)


def test_logs_are_private_and_bounded(home):
    script = "print('x' * 25_000_000); print('the end')"
    with Supervisor(home, print) as supervisor:
        supervisor.run("job", "The job", _service(home, script).process)
    logs = [path.stat() for path in home.folder("logs").iterdir()]
    assert len(logs) == 1 + keeper.OLD_LOGS
    assert all(log.st_size <= keeper.LOG_BYTES and not log.st_mode & 0o077 for log in logs)
    assert home.log_file("job").read_text().endswith("the end\n")
