"""Slices of a file that may be too big to hold. Mapping it would count towards memory too."""

import os
from typing import BinaryIO, Literal


class FileBytes:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.size = file.seek(0, os.SEEK_END)

    def read(self, at: int, count: int) -> bytes:
        """Shorter, or empty, where the file is."""
        if not 0 <= at < self.size:
            return b""
        self._file.seek(at)
        return self._file.read(count)

    def number(self, at: int, width: int, order: Literal["big", "little"] = "big") -> int:
        return int.from_bytes(self.read(at, width), order)
