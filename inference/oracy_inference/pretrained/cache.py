"""Fetches the pretrained models into the cache. Once there, they need no network."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from oracy_inference.locations import cache_folder


class FetchError(Exception):
    """A model could not be downloaded."""


@dataclass(frozen=True)
class Pretrained:
    name: str
    version: str
    download: Callable[[Path], None]

    @property
    def folder(self) -> Path:
        return cache_folder() / "models" / self.version

    @property
    def unfinished_folder(self) -> Path:
        return self.folder.with_name(f"{self.version}.partial")

    @property
    def is_fetched(self) -> bool:
        return self.folder.is_dir()

    def fetch(self) -> Path:
        """The model's folder. It appears whole or not at all, so an interruption does no harm."""
        if self.is_fetched:
            return self.folder
        unfinished = self.unfinished_folder
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder.with_name(f"{self.version}.lock")):
            if not self.is_fetched:
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                try:
                    self.download(unfinished)
                except Exception as error:
                    raise FetchError(
                        f"Could not download the {self.name}: {error}\n"
                        "Check the network connection and run the command again."
                    ) from error
                unfinished.rename(self.folder)
        return self.folder
