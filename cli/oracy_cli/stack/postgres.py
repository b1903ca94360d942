"""The embedded PostgreSQL server."""

import os
import pwd
import shutil
import signal
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from oracy_cli.stack import probes
from oracy_cli.stack.errors import StackError
from oracy_cli.stack.home import Home, Secrets
from oracy_cli.stack.ports import LOOPBACK
from oracy_cli.stack.programs import POSTGRESQL, closed_folder_above
from oracy_cli.stack.service import Process, Service

_OWNER = "oracy_owner"
_APP = "oracy_app"
_DATABASE = "oracy"
# The server enters its data folder while it is still root's process. Naming the folder this way
# then spares it the folders above, which may be closed to the user that it runs as.
_DATA_FOLDER = "/proc/self/cwd"


def database_urls(secrets: Secrets, port: int) -> dict[str, str]:
    place = f"{LOOPBACK}:{port}/{_DATABASE}"
    return {
        "ORACY_DATABASE_URL": f"postgresql://{_APP}:{secrets.database_app}@{place}",
        "ORACY_MIGRATION_DATABASE_URL": f"postgresql://{_OWNER}:{secrets.database_owner}@{place}",
    }


def unprivileged_account() -> pwd.struct_passwd | None:
    """Whom root runs PostgreSQL as. Anyone else runs it as themselves."""
    if os.geteuid() != 0:
        return None
    name = os.environ.get("ORACY_POSTGRES_USER") or "nobody"
    try:
        account = pwd.getpwnam(name)
    except KeyError:
        account = None
    if account is None or account.pw_uid == 0:
        raise StackError(
            f"PostgreSQL does not run as root, and there is no ordinary user named {name}.",
            "Set ORACY_POSTGRES_USER to the name of one, or run Oracy as an ordinary user.",
        )
    if closed := closed_folder_above(POSTGRESQL.folder):
        raise StackError(
            f"PostgreSQL runs as {name}, who cannot reach its programs because {closed} is "
            "closed to other users.",
            f"Open it (`chmod o+x {closed}`), or set ORACY_CACHE to a folder that all can reach.",
        )
    return account


def _process(program: str, arguments: list[str], data: Path, stdin: str = "") -> Process:
    account = unprivileged_account()
    if account and data.stat().st_uid != account.pw_uid:
        # The top folder goes last, so that an interrupted change is made again.
        for path in (*data.rglob("*"), data):
            os.lchown(path, account.pw_uid, account.pw_gid)
    return Process(
        command=[str(POSTGRESQL.executable.with_name(program)), *arguments],
        folder=str(data),
        environment={"PGDATA": _DATA_FOLDER, "TZ": "UTC"},
        stdin=stdin,
        user=account.pw_name if account else None,
        stop_signal=signal.SIGINT.value,  # on SIGTERM it would wait for every client to leave
        grace_seconds=30,
    )


def _statements(data: Path, *statements: str) -> Process:
    """Runs SQL with the server off, so the superuser needs no password and can never sign in."""
    options = ["--single", "-c", "exit_on_error=on", "-c", "log_min_error_statement=panic"]
    script = "".join(f"{statement}\n" for statement in statements)
    return _process("postgres", [*options, "postgres"], data, script)


def _forget_reused_pid(pid_file: Path) -> None:
    """After a power cut, PostgreSQL takes any process with its old id for a running server."""
    try:
        holder = psutil.Process(abs(int(pid_file.read_text().partition("\n")[0]))).name()
    except (FileNotFoundError, psutil.NoSuchProcess):
        return
    except ValueError:
        holder = None
    if holder != "postgres":
        pid_file.unlink()


def prepare(home: Home, secrets: Secrets, run: Callable[[Process], None]) -> None:
    """Creates the cluster if there is none, and gives its roles the home's passwords."""
    data = home.folder("postgres") / "data"
    if not data.exists():
        draft = data.with_name("data.partial")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        options = ["--username=postgres", "--auth=reject", "--no-instructions", "--encoding=UTF8"]
        collation = ["--locale=C", "--locale-provider=icu", "--icu-locale=und"]  # É sorts with E
        run(_process("initdb", [*options, *collation], draft))
        (draft / "pg_hba.conf").write_text(f"host all all {LOOPBACK}/32 scram-sha-256\n")
        run(
            _statements(
                draft,
                f"CREATE ROLE {_OWNER} LOGIN BYPASSRLS CREATEDB",
                f"CREATE ROLE {_APP} LOGIN",
                f"CREATE DATABASE {_DATABASE} OWNER {_OWNER}",
            )
        )
        draft.rename(data)
    _forget_reused_pid(data / "postmaster.pid")
    run(
        _statements(
            data,
            f"ALTER ROLE {_OWNER} PASSWORD '{secrets.database_owner}'",
            f"ALTER ROLE {_APP} PASSWORD '{secrets.database_app}'",
        )
    )


def service(home: Home, port: int, url: str) -> Service:
    settings = [
        f"--port={port}",
        f"--listen-addresses={LOOPBACK}",
        "--unix-socket-directories=",
    ]
    process = _process("postgres", settings, home.folder("postgres") / "data")
    return Service("postgres", "PostgreSQL", process, partial(probes.database, url))
