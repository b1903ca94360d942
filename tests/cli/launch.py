"""Runs the `oracy` command as a user does."""

import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import free_ports
from oracy_cli.stack.settings import plain_environment

ORACY = Path(sys.executable).with_name("oracy")
TOPIC = "Describe your favourite place."
BRIEF = ["--topic", TOPIC, "--target-words", "Lake; lake\n- volcano"]


class SignIn(NamedTuple):
    role: str
    name: str
    password: str


def _environment(home, settings):
    return plain_environment() | {"ORACY_HOME": str(home)} | settings


def run_oracy(home, *arguments, **settings):
    return subprocess.run(
        [ORACY, *map(str, arguments)],
        env=_environment(home, settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.05)
    return result


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Up:
    """`oracy up` on a free port, with its output piped."""

    def __init__(self, home, *arguments, **settings):
        (self.port,) = free_ports(1)
        self.home = home
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = ""
        self.process = subprocess.Popen(
            [ORACY, "up", f"--port={self.port}", *arguments],
            env=_environment(home, settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def wait_for_text(self, text):
        wait_for(lambda: text in self.output or not self._reader.is_alive(), seconds=900)
        assert text in self.output, self.output

    def wait_until_ready(self):
        self.wait_for_text("Press Ctrl-C")

    def stop(self, number=signal.SIGINT):
        self.process.send_signal(number)
        status = self.process.wait(120)
        self._reader.join(120)
        return status

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def sign_ins(self):
        rows = re.findall(r"^ +(\w+) +username: (.+?) +password: (\S+)$", self.output, re.MULTILINE)
        return {row[0].lower(): SignIn(*row) for row in rows}

    @property
    def settings(self):
        return Home(self.home).running().settings
