"""The folder that holds one installation's state, and the locks on it."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, get_args

import msgspec

from oracy_cli.stack.errors import StackError

_Folder = Literal["logs", "minio", "postgres", "run", "tmp", "torchserve"]
_FOLDERS = get_args(_Folder)


def _token() -> str:
    return secrets.token_hex(32)


def _typeable_password() -> str:
    unmistakable = "abcdefghjkmnpqrstuvwxyz23456789"
    return "-".join("".join(secrets.choice(unmistakable) for _ in range(4)) for _ in range(4))


def _demo_passwords() -> dict[str, str]:
    return {role: _typeable_password() for role in ("admin", "teacher", "learner")}


class Secrets(msgspec.Struct, frozen=True):
    secret_key: str = msgspec.field(default_factory=_token)
    database_owner: str = msgspec.field(default_factory=_token)
    database_app: str = msgspec.field(default_factory=_token)
    broker: str = msgspec.field(default_factory=_token)
    object_store: str = msgspec.field(default_factory=_token)
    demo_passwords: dict[str, str] = msgspec.field(default_factory=_demo_passwords)


class Running(msgspec.Struct, frozen=True):
    """What `oracy up` tells other commands about itself."""

    pid: int
    port: int
    settings: dict[str, str]
    given: list[str]
    """The names of the settings that the operator chose."""
    is_ready: bool = False

    @property
    def address(self) -> str:
        return self.settings["ORACY_PUBLIC_URL"]


def write_private(path: Path, content: bytes) -> None:
    """Replaces the file in one step with one that only its owner can read."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def try_lock(file: IO[bytes]) -> bool:
    # Not filelock: its release would also unlock the copies that child processes hold.
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@dataclass(frozen=True)
class Home:
    path: Path

    @property
    def secrets_file(self) -> Path:
        return self.path / "secrets.json"

    @property
    def _running_file(self) -> Path:
        return self.path / "run" / "running.json"

    @property
    def _lock_file(self) -> Path:
        return self.path / "run" / "up.lock"

    def _create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def folder(self, name: _Folder) -> Path:
        """A folder in the home, closed to other users whatever the home itself allows."""
        self._create()
        (self.path / name).mkdir(mode=0o700, exist_ok=True)
        return self.path / name

    def private_paths(self) -> list[Path]:
        """What must be closed to other users. Everything else lies within these."""
        return [path for name in ("secrets.json", *_FOLDERS) if (path := self.path / name).exists()]

    def log_file(self, service: str) -> Path:
        return self.path / "logs" / f"{service}.log"

    def check_is_ours(self) -> None:
        is_new = not (self.secrets_file.exists() or self._lock_file.exists())
        if is_new and (clashes := self.private_paths()):  # some of these get emptied
            raise StackError(
                f"Oracy needs {clashes[0]} for itself, but something else has made it.",
                "Set ORACY_HOME to a new or empty folder.",
            )
        if (
            self.secrets_file.exists()
            and (owner := self.secrets_file.stat().st_uid) != os.geteuid()
        ):
            raise StackError(
                f"{self.path} was set up by the user with id {owner}.",
                "Run Oracy as that user, or set ORACY_HOME to another folder.",
            )

    def read_secrets(self) -> Secrets:
        try:
            return msgspec.json.decode(self.secrets_file.read_bytes(), type=Secrets)
        except msgspec.DecodeError as error:
            raise StackError(
                f"{self.secrets_file} is damaged ({error}).",
                "Restore it, or delete it to get new secrets: no data is lost, but everyone "
                "must sign in again.",
            ) from error

    def ensure_secrets(self) -> Secrets:
        self._create()
        found = self.read_secrets() if self.secrets_file.exists() else Secrets()
        write_private(self.secrets_file, msgspec.json.format(msgspec.json.encode(found)))
        return found

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Holds the home for this process alone."""
        self.check_is_ours()
        self.folder("run")
        with self._lock_file.open("ab") as lock:
            if not try_lock(lock):
                other = self.running()
                where = f" at {other.address} (process {other.pid})" if other else ""
                raise StackError(
                    f"Oracy is already running from {self.path}{where}.",
                    "Stop that one first, or set ORACY_HOME to another folder to run a second one.",
                )
            self._running_file.unlink(missing_ok=True)
            try:
                yield
            finally:
                self._running_file.unlink(missing_ok=True)

    def announce(self, running: Running) -> None:
        write_private(self._running_file, msgspec.json.encode(running))

    def running(self) -> Running | None:
        try:
            running = msgspec.json.decode(self._running_file.read_bytes(), type=Running)
        except FileNotFoundError:
            return None
        # The file outlives a process that was killed; its lock does not.
        with self._lock_file.open("ab") as lock:
            return None if try_lock(lock) else running
