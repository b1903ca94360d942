"""The outline of an MP4 or QuickTime file."""

from collections.abc import Iterator
from mmap import mmap
from typing import NamedTuple

_PATH_TO_REFERENCES = (b"moov", b"trak", b"mdia", b"minf", b"dinf")


class Box(NamedTuple):
    kind: bytes
    body: int
    end: int


def _boxes(data: mmap, start: int, end: int) -> Iterator[Box]:
    end = min(end, len(data))
    while start + 8 <= end:
        size, body = int.from_bytes(data[start : start + 4]), start + 8
        kind = data[start + 4 : body]
        if size == 1:
            size, body = int.from_bytes(data[body : body + 8]), body + 8
        elif size == 0:
            size = end - start
        if size < 8:
            return
        yield Box(kind, body, start + size)
        start += size


def is_cut_off(data: mmap) -> bool:
    has_index, last = False, b""
    for box in _boxes(data, 0, len(data)):
        # Bytes after the last box can look like a box of any size, but not of these kinds.
        if box.end > len(data) and box.kind in (b"ftyp", b"moov", b"moof", b"mdat"):
            return True
        has_index |= box.kind == b"moov"
        last = box.kind
    return not has_index or last == b"moof"


def points_elsewhere(data: mmap) -> bool:
    """Whether this is a reference movie, or keeps a track's samples in another file."""
    return data[4:8] in (b"ftyp", b"moov") and _has_reference(data, 0, len(data), 0)


def _has_reference(data: mmap, start: int, end: int, depth: int) -> bool:
    for box in _boxes(data, start, end):
        if box.kind == b"rmra":
            return True
        if box.kind == b"dref":
            entries = _boxes(data, box.body + 8, box.end)
            in_this_file = (int.from_bytes(data[e.body : e.body + 4]) & 1 for e in entries)
            return not all(in_this_file)
        on_path = (box.kind,) == _PATH_TO_REFERENCES[depth : depth + 1]
        if on_path and _has_reference(data, box.body, box.end, depth + 1):
            return True
    return False
