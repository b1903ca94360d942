"""Checks of the services: all of a running Oracy's, or else those that settings name."""

import subprocess
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from oracy_cli.background import in_background
from oracy_cli.checks.finding import Finding, Level, outcome
from oracy_cli.stack import application, probes
from oracy_cli.stack.errors import StackError
from oracy_cli.stack.home import Home, Running
from oracy_cli.stack.ports import reserve
from oracy_cli.stack.service import python_command
from oracy_cli.stack.settings import django_environment, given_settings

_PATIENCE_SECONDS = 20


def service_findings(home: Home, port: int) -> Iterator[Finding]:
    try:
        running = home.running()
        settings = running.settings if running else given_settings()
    except (OSError, StackError):
        return  # the checks of the machine have said why
    if running is None:
        yield Finding(Level.NOTE, "Oracy", "not running", "Start it with `oracy up`.")
        yield outcome(f"Port {port}", lambda: reserve(port).close(), "free")
        for remote in probes.of_settings(settings):
            yield _answer(remote.title, remote.probe, f"Check {remote.setting} and its server.")
    elif not running.is_ready:
        text = f"still starting (process {running.pid})"
        yield Finding(Level.NOTE, "Oracy", text, "Check again once it has printed its address.")
    else:
        yield Finding(Level.OK, "Oracy", f"running at {running.address} (process {running.pid})")
        yield from _running_findings(home, running)


def _running_findings(home: Home, running: Running) -> Iterator[Finding]:
    def advice(name: str) -> str:
        return f"Read {home.log_file(name)}. If it stays down, stop Oracy and start it again."

    for each in probes.of_settings(running.settings):
        is_embedded = each.setting not in running.given
        fix = advice(each.name) if is_embedded else f"Check {each.setting} and its server."
        finding = _answer(each.title, each.probe, fix)
        yield finding
        if each.setting == "ORACY_DATABASE_URL" and finding.level is Level.OK:
            fix = "Stop Oracy and run `oracy up` again, which migrates."
            yield _answer("Migrations", partial(_migrated, running.settings), fix, "all applied")
    for service in application.services(home, running.settings, running.port):
        yield _answer(service.title, service.probe, advice(service.name))


def _answer(title: str, probe: Callable[[], None], fix: str, when_fine: str = "working") -> Finding:
    try:
        error = in_background(probe).exception(_PATIENCE_SECONDS)
    except TimeoutError:
        return Finding(Level.PROBLEM, title, f"no answer in {_PATIENCE_SECONDS} s", fix)
    if error:
        return Finding(Level.PROBLEM, title, " ".join(str(error).split()), fix)
    return Finding(Level.OK, title, when_fine)


def _migrated(settings: Mapping[str, str]) -> None:
    result = subprocess.run(
        python_command("django", "migrate", "--check"),
        env=django_environment(settings),
        capture_output=True,
        text=True,
    )
    if result.returncode:
        raise RuntimeError(result.stderr.strip().rpartition("\n")[2] or "some are not applied")
