"""Whether a file ends before its own structure says that it should.

FFmpeg reads what is there and says nothing, which would give a report on half an answer.
Every check errs towards "whole": recorders that cannot seek leave sizes blank, and others
append bytes of their own.
"""

import re
from collections.abc import Callable
from mmap import mmap
from typing import Literal

from oracy_inference.media import boxes

# Some writers count a header into a size that should leave it out.
SLACK_BYTES = 64

_EBML_SEGMENT, _EBML_CLUSTER = 0x18538067, 0x1F43B675
_EBML_IN_STREAM = {_EBML_CLUSTER, 0xA0, 0xA3, 0x1654AE6B, 0x1549A966}  # blocks, tracks, info
_ASF_FILE_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")


def _number(data: mmap, at: int, size: int, order: Literal["big", "little"] = "big") -> int:
    return int.from_bytes(data[at : at + size], order)


def _overruns(data: mmap, end: int) -> bool:
    return end > len(data) + SLACK_BYTES


def _is_blank_size(size: int) -> bool:
    """Streaming writers put a number near 2 or 4 GiB where the size would go."""
    return min(abs(size - 2**31), abs(size - 2**32)) <= 2**20


def _ebml_width(data: mmap, at: int) -> int:
    return 9 - _number(data, at, 1).bit_length()


def _matroska(data: mmap) -> bool:
    at, segment_end = 0, 0
    while at < len(data):
        id_width = _ebml_width(data, at)
        size_width = _ebml_width(data, at + id_width)
        body = at + id_width + size_width
        if id_width > 4 or size_width > 8 or body > len(data):
            # A copy that stopped early can leave the file at full length, ending in zeros.
            return at < segment_end and not any(data[at : at + 1024] + data[-1024:])
        element = _number(data, at, id_width)
        unknown = 2 ** (7 * size_width) - 1
        size = _number(data, at + id_width, size_width) & unknown
        if size == unknown:
            at = body
        elif body + size > len(data):
            return element == _EBML_SEGMENT or element in _EBML_IN_STREAM
        elif element == _EBML_SEGMENT:
            at, segment_end = body, body + size
        else:
            at = body + size
    return False


def _wave(data: mmap) -> bool:
    if data[:4] == b"RF64":
        return _overruns(data, _number(data, 20, 8, "little"))
    at = 12
    while at + 8 <= len(data):
        size = _number(data, at + 4, 4, "little")
        if data[at : at + 4] == b"data":
            return not _is_blank_size(size) and _overruns(data, at + 8 + size)
        at += 8 + size + size % 2
    return _overruns(data, _number(data, 4, 4, "little"))


def _avi(data: mmap) -> bool:
    at = 0
    while data[at : at + 4] == b"RIFF":  # a long AVI is a row of these
        size = _number(data, at + 4, 4, "little")
        if _is_blank_size(size):
            return False
        at += 8 + size + size % 2
    return _overruns(data, at)


def _aiff(data: mmap) -> bool:
    size = _number(data, 4, 4)
    return not _is_blank_size(size) and _overruns(data, size)


def _caf(data: mmap) -> bool:
    at = 8
    while at + 12 <= len(data):
        kind, size = data[at : at + 4], _number(data, at + 4, 8)
        at += 12 + size
        if at > len(data):
            return kind in (b"data", b"pakt") and size != 2**64 - 1
    return False


def _asf(data: mmap) -> bool:
    at = data.find(_ASF_FILE_PROPERTIES, 0, _number(data, 16, 8, "little") % 2**32)
    is_broadcast = _number(data, at + 88, 1) & 1
    return at >= 0 and not is_broadcast and _overruns(data, _number(data, at + 40, 8, "little"))


def _ogg(data: mmap) -> bool:
    at = 0
    while data[at : at + 4] == b"OggS":
        body = at + 27 + _number(data, at + 26, 1)
        at = body + sum(data[at + 27 : body])
    return at > len(data)


def _flv(data: mmap) -> bool:
    at = _number(data, 5, 4) + 4
    while _number(data, at, 1) in (8, 9, 18) and data[at + 8 : at + 11] == bytes(3):
        at += 11 + _number(data, at + 1, 3) + 4
    return at - 4 > len(data)


def _transport_stream(data: mmap) -> bool:
    size, sync = (188, 0) if data[0] == data[188] == ord("G") else (192, 4)
    rest = len(data) % size
    last = len(data) - rest + sync
    return rest > sync and data[last] == data[last - size] == data[last - 2 * size] == ord("G")


def _mp3(data: mmap) -> bool:
    """Only a Xing or VBRI header tells the length of an MP3."""
    at = 0
    while data[at : at + 3] == b"ID3":
        at += 10 + sum(byte << 7 * (3 - i) for i, byte in enumerate(data[at + 6 : at + 10]))
    if at > len(data):
        return True
    frame = data[at : at + 64]
    if found := re.search(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f].{4}(.{4})", frame, re.DOTALL):
        size = int.from_bytes(found[1])
    else:
        size = int.from_bytes(frame[46:50]) if frame[36:40] == b"VBRI" else 0
    # Encoders differ on whether tags count, and tags are edited later.
    return size * 0.98 > len(data) + SLACK_BYTES


_CHECKS: dict[bytes, Callable[[mmap], bool]] = {
    rb"....(ftyp|moov|mdat|wide)": boxes.is_cut_off,
    rb"\x1aE\xdf\xa3": _matroska,
    rb"(RIFF|RF64)....WAVE": _wave,
    rb"RIFF....AVI ": _avi,
    rb"FORM....AIF": _aiff,
    rb"caff\0\x01": _caf,
    rb"0&\xb2u": _asf,
    rb"OggS": _ogg,
    rb"FLV\x01": _flv,
    rb"(G.{187}){4}|(....G.{187}){4}": _transport_stream,
    rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": _mp3,
}


def is_cut_off(data: mmap) -> bool:
    for signature, check in _CHECKS.items():
        if re.match(signature, data[:1024], re.DOTALL):
            return check(data)
    return False
