"""Installs locked conda packages into a folder, with a progress bar."""

import asyncio
import shutil
from pathlib import Path

import rattler
from rattler.install import InstallerReporter
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from oracy_cli.stack.lock import LockedPackage


class _DownloadBar(InstallerReporter):
    def __init__(self, progress: Progress, title: str, size: int) -> None:
        self._progress = progress
        self._task = progress.add_task(title, total=size)
        self._received: list[int] = []

    def on_download_start(self, cache_entry: int) -> int:
        self._received.append(0)
        return len(self._received) - 1

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._received[download_idx] = progress
        self._progress.update(self._task, completed=sum(self._received))


def _record(package: LockedPackage) -> rattler.RepoDataRecord:
    stem = package.file.removesuffix(".conda").removesuffix(".tar.bz2")
    name, version, build = stem.rsplit("-", 2)
    contents = rattler.PackageRecord(
        name,
        version,
        rattler.BuildString(build),
        build_number=0,
        subdir=package.subdir,
        sha256=bytes.fromhex(package.sha256),
        size=package.size,
    )
    channel = rattler.Channel(package.channel).base_url
    url = f"{channel}{package.subdir}/{package.file}"
    return rattler.RepoDataRecord(contents, package.file, url, channel)


def install(title: str, packages: list[LockedPackage], folder: Path, final_folder: Path) -> None:
    """Fills `folder` with programs that work once it has been renamed to `final_folder`."""
    size = sum(package.size for package in packages)
    downloads = folder / "downloads"
    columns = ("  {task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        asyncio.run(
            rattler.install(
                [_record(package) for package in packages],
                target_prefix=folder,
                alternative_target_prefix=final_folder,
                cache_dir=downloads,
                reporter=_DownloadBar(progress, title, size),  # type: ignore[abstract]
            )
        )
    shutil.rmtree(downloads)
