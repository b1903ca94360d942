"""PostgreSQL, Valkey, MinIO and Java, kept in the cache beside the models."""

import hashlib
import os
import platform
import stat
from dataclasses import dataclass
from pathlib import Path

import msgspec

from oracy_cli.stack.errors import StackError
from oracy_cli.stack.lock import OLDEST_GLIBC, locked_packages
from oracy_inference.locations import cache_folder
from oracy_inference.pretrained.cache import Pretrained

_OPEN_CACHE = Path("/var/cache/oracy")


def check_platform() -> None:
    library, version = platform.libc_ver()
    found = f"{platform.system()} on {platform.machine()}"
    if found != "Linux on x86_64":
        raise StackError(
            f"The embedded services are built for Linux on x86_64, and this is {found}.",
            "Run `oracy up` on such a machine, or in a virtual machine. "
            "`oracy analyze` needs no services.",
        )
    if library != "glibc" or _numbers(version) < _numbers(OLDEST_GLIBC):
        raise StackError(
            f"The embedded services need glibc {OLDEST_GLIBC} or later.",
            "Use Debian 10, Ubuntu 20.04, RHEL 8 or a newer distribution.",
        )


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def closed_folder_above(path: Path) -> Path | None:
    """The outermost folder on the way to `path` that other users may not enter."""
    real = path.resolve()
    for folder in (*reversed(real.parents), real):
        if folder.exists() and not folder.stat().st_mode & stat.S_IXOTH:
            return folder
    return None


@dataclass(frozen=True)
class Program(Pretrained):
    """Fetched as a model is: whole or not at all."""

    command: str
    runs_unprivileged: bool

    @property
    def folder(self) -> Path:
        programs = cache_folder().resolve() / "programs"
        # Root hands this program to another user, who must be able to reach it.
        if self.runs_unprivileged and os.geteuid() == 0 and closed_folder_above(programs):
            programs = _OPEN_CACHE / "programs"
        return programs / self.version

    @property
    def executable(self) -> Path:
        return self.folder / "bin" / self.command


def _program(name: str, key: str, command: str, runs_unprivileged: bool = False) -> Program:
    packages = locked_packages()[key]
    digest = hashlib.sha256(msgspec.json.encode(packages)).hexdigest()[:12]

    def download(partial: Path) -> None:
        from oracy_cli.stack.conda import install  # a warm start need not load rattler

        install(name, packages, partial, program.folder)

    program = Program(name, f"{key}-{digest}", download, command, runs_unprivileged)
    return program


POSTGRESQL = _program("PostgreSQL server", "postgresql", "postgres", runs_unprivileged=True)
VALKEY = _program("Valkey server", "valkey", "valkey-server")
MINIO = _program("MinIO server", "minio", "minio")
JAVA = _program("Java runtime", "java", "java")
