"""The exact conda-forge packages of each program.

To move to newer builds, edit `SPECS` and run `python -m oracy_cli.stack.lock`.
"""

import asyncio
from functools import cache
from pathlib import Path

import msgspec

PLATFORM = "linux-64"
OLDEST_GLIBC = "2.28"
CHANNEL = "conda-forge"
SPECS = {
    "postgresql": "postgresql 18.*",  # another major version cannot read existing databases
    "valkey": "valkey-server 9.*",
    "minio": "minio-server",
    "java": "openjdk 17.*",
}
_LOCK_FILE = Path(__file__).with_name("programs.lock.json")


class LockedPackage(msgspec.Struct, frozen=True):
    channel: str
    subdir: str
    file: str
    sha256: str
    size: int


@cache
def locked_packages() -> dict[str, list[LockedPackage]]:
    return msgspec.json.decode(_LOCK_FILE.read_bytes(), type=dict[str, list[LockedPackage]])


async def _solve(spec: str) -> list[LockedPackage]:
    import rattler

    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in {"__glibc": OLDEST_GLIBC, "__unix": "0", "__linux": "4.18"}.items()
    ]
    platforms = [rattler.Subdir(PLATFORM), rattler.Subdir("noarch")]
    records = await rattler.solve([CHANNEL], [spec], platforms=platforms, virtual_packages=system)
    packages = []
    for record in sorted(records, key=lambda record: record.file_name):
        if record.sha256 is None or record.size is None:
            raise ValueError(f"{CHANNEL} lists no hash or size for {record.file_name}")
        packages.append(
            LockedPackage(
                CHANNEL, record.subdir, record.file_name, record.sha256.hex(), record.size
            )
        )
    return packages


if __name__ == "__main__":
    solved = {program: asyncio.run(_solve(spec)) for program, spec in SPECS.items()}
    _LOCK_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(solved), indent=1) + b"\n")
