"""The outline of an MP4 or QuickTime file."""

from collections.abc import Iterator
from typing import NamedTuple

from oracy_inference.media.file_bytes import FileBytes

_PATH_TO_REFERENCES = (b"moov", b"trak", b"mdia", b"minf", b"dinf")


class Box(NamedTuple):
    kind: bytes
    body: int
    end: int


def _boxes(data: FileBytes, start: int, end: int) -> Iterator[Box]:
    end = min(end, data.size)
    while start + 8 <= end:
        size, body = data.number(start, 4), start + 8
        kind = data.read(start + 4, 4)
        if size == 1:
            size, body = data.number(body, 8), body + 8
        elif size == 0:
            size = end - start
        if size < 8:
            return
        yield Box(kind, body, start + size)
        start += size


def is_cut_off(data: FileBytes) -> bool:
    has_index, last = False, b""
    for box in _boxes(data, 0, data.size):
        # Bytes after the last box can look like a box of any size, but not of these kinds.
        if box.end > data.size and box.kind in (b"ftyp", b"moov", b"moof", b"mdat"):
            return True
        has_index |= box.kind == b"moov"
        last = box.kind
    return not has_index or last == b"moof"


def points_elsewhere(data: FileBytes) -> bool:
    """Whether this is a reference movie, or keeps a track's samples in another file."""
    if data.read(4, 4) not in (b"ftyp", b"moov"):
        return False
    # Some writers leave the "in this file" flag unset, with the samples in the file all the same.
    has_samples = any(b.kind == b"mdat" and b.end > b.body for b in _boxes(data, 0, data.size))
    return not has_samples and _has_reference(data, 0, data.size, 0)


def _has_reference(data: FileBytes, start: int, end: int, depth: int) -> bool:
    for box in _boxes(data, start, end):
        if box.kind == b"rmra":
            return True
        if box.kind == b"dref":
            entries = _boxes(data, box.body + 8, box.end)
            in_this_file = (data.number(entry.body, 4) & 1 for entry in entries)
            return not all(in_this_file)
        on_path = (box.kind,) == _PATH_TO_REFERENCES[depth : depth + 1]
        if on_path and _has_reference(data, box.body, box.end, depth + 1):
            return True
    return False
