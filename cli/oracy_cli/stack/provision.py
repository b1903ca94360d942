"""Migrates, and prepares the first sign-in, in the one process that may bypass row security."""

import sys
from collections.abc import Mapping
from pathlib import Path

import msgspec

from oracy_cli.stack.home import Home, write_private
from oracy_cli.stack.service import Process, python_command
from oracy_cli.stack.settings import django_environment
from oracy_cli.stack.supervisor import Supervisor


class DemoSignIn(msgspec.Struct, frozen=True):
    role: str
    name: str
    password: str


class Welcome(msgspec.Struct, frozen=True):
    sign_ins: list[DemoSignIn] = []
    setup_link: str | None = None


def provision(
    supervisor: Supervisor,
    home: Home,
    settings: Mapping[str, str],
    demo_passwords: dict[str, str] | None,
) -> Welcome:
    answer = home.folder("run") / "welcome.json"  # not the output, which goes to the log
    process = Process(
        command=python_command(__name__, str(answer)),
        folder=str(answer.parent),
        environment=django_environment(settings),
        stdin=msgspec.json.encode(demo_passwords).decode(),
    )
    supervisor.run("migration", "Updating the database", process)
    welcome = msgspec.json.decode(answer.read_bytes(), type=Welcome)
    answer.unlink()
    return welcome


def _write_recording(target: Path) -> None:
    from oracy_cli.sample_clip import write_sample_clip  # heavy, and needed on one start only

    write_sample_clip(target)


def _provision(demo_passwords: dict[str, str] | None) -> Welcome:
    import django

    django.setup()
    from oracy_backend import provisioning
    from oracy_cli.demo import ensure_demo_school

    provisioning.migrate()
    if demo_passwords is None:
        return Welcome(setup_link=provisioning.setup_link())
    sign_ins = ensure_demo_school(demo_passwords, _write_recording)
    return Welcome([DemoSignIn(each.role, each.name, each.password) for each in sign_ins])


if __name__ == "__main__":
    passwords = msgspec.json.decode(sys.stdin.read())
    write_private(Path(sys.argv[1]), msgspec.json.encode(_provision(passwords)))
