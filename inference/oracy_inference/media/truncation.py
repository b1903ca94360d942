"""Whether a file ends before its own structure says that it should.

FFmpeg reads what is there and says nothing, which would give a report on half an answer.
Every check errs towards "whole": recorders that cannot seek leave sizes blank, and others
append bytes of their own.
"""

import re
from collections.abc import Callable

from oracy_inference.media import boxes
from oracy_inference.media.file_bytes import FileBytes

# Some writers count a header into a size that should leave it out.
SLACK_BYTES = 64

_EBML_SEGMENT, _EBML_CLUSTER = 0x18538067, 0x1F43B675
_EBML_IN_STREAM = {_EBML_CLUSTER, 0xA0, 0xA3, 0x1654AE6B, 0x1549A966}  # blocks, tracks, info
_ASF_FILE_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")


def _overruns(data: FileBytes, end: int) -> bool:
    return end > data.size + SLACK_BYTES


def _is_blank_size(size: int) -> bool:
    """Streaming writers put a number near 2 or 4 GiB where the size would go."""
    return min(abs(size - 2**31), abs(size - 2**32)) <= 2**20


def _ebml_width(data: FileBytes, at: int) -> int:
    return 9 - data.number(at, 1).bit_length()


def _matroska(data: FileBytes) -> bool:
    at, segment_end = 0, 0
    while at < data.size:
        id_width = _ebml_width(data, at)
        size_width = _ebml_width(data, at + id_width)
        body = at + id_width + size_width
        if id_width > 4 or size_width > 8 or body > data.size:
            # A copy that stopped early can leave the file at full length, ending in zeros.
            return at < segment_end and not any(
                data.read(at, 1024) + data.read(data.size - 1024, 1024)
            )
        element = data.number(at, id_width)
        unknown = 2 ** (7 * size_width) - 1
        size = data.number(at + id_width, size_width) & unknown
        if size == unknown:
            at = body
        elif body + size > data.size:
            return element == _EBML_SEGMENT or element in _EBML_IN_STREAM
        elif element == _EBML_SEGMENT:
            at, segment_end = body, body + size
        else:
            at = body + size
    return False


def _wave(data: FileBytes) -> bool:
    if data.read(0, 4) == b"RF64":
        return _overruns(data, data.number(20, 8, "little"))
    at = 12
    while at + 8 <= data.size:
        size = data.number(at + 4, 4, "little")
        if data.read(at, 4) == b"data":
            return not _is_blank_size(size) and _overruns(data, at + 8 + size)
        at += 8 + size + size % 2
    return _overruns(data, data.number(4, 4, "little"))


def _avi(data: FileBytes) -> bool:
    at = 0
    while data.read(at, 4) == b"RIFF":  # a long AVI is a row of these
        size = data.number(at + 4, 4, "little")
        if _is_blank_size(size):
            return False
        at += 8 + size + size % 2
    return _overruns(data, at)


def _aiff(data: FileBytes) -> bool:
    size = data.number(4, 4)
    return not _is_blank_size(size) and _overruns(data, size)


def _caf(data: FileBytes) -> bool:
    at = 8
    while at + 12 <= data.size:
        kind, size = data.read(at, 4), data.number(at + 4, 8)
        at += 12 + size
        if at > data.size:
            return kind in (b"data", b"pakt") and size != 2**64 - 1
    return False


def _asf(data: FileBytes) -> bool:
    at = data.read(0, 2**16).find(_ASF_FILE_PROPERTIES)
    is_broadcast = data.number(at + 88, 1) & 1
    return at >= 0 and not is_broadcast and _overruns(data, data.number(at + 40, 8, "little"))


def _ogg(data: FileBytes) -> bool:
    at = 0
    while data.read(at, 4) == b"OggS":
        body = at + 27 + data.number(at + 26, 1)
        at = body + sum(data.read(at + 27, body - at - 27))
    return at > data.size


def _flv(data: FileBytes) -> bool:
    at = data.number(5, 4) + 4
    while data.number(at, 1) in (8, 9, 18) and not any(data.read(at + 8, 3)):
        at += 11 + data.number(at + 1, 3) + 4
    return at > data.size and at != data.size + 4  # some writers leave out the last back-pointer


def _flac_header(data: FileBytes) -> bool:
    at, is_last = 4, False
    while not is_last and at < data.size and data.number(at, 4):
        is_last = data.number(at, 1) >= 0x80
        at += 4 + data.number(at + 1, 3)
    return at > data.size


def _transport_stream(data: FileBytes) -> bool:
    size, sync = (188, 0) if data.read(0, 1) == data.read(188, 1) == b"G" else (192, 4)
    rest = data.size % size
    last = data.size - rest + sync
    return rest > sync and all(data.read(last - back * size, 1) == b"G" for back in range(3))


def _program_stream(data: FileBytes) -> bool:
    start = max(0, data.size - 2**17)
    tail = data.read(start, 2**17)
    at = start + max(0, tail.rfind(b"\0\0\1\xba"), tail.rfind(b"\0\0\1\xe0"))  # a pack, or video
    while data.read(at, 3) == b"\0\0\1" and (code := data.number(at + 3, 1)) >= 0xBA:
        if code > 0xBA:
            at += 6 + data.number(at + 4, 2)
        elif data.number(at + 4, 1) >> 6 == 1:  # an MPEG-2 pack header, which may be padded
            at += 14 + data.number(at + 13, 1) % 8
        else:
            at += 12
    return at > data.size


def _adts(data: FileBytes, at: int) -> bool:
    while data.number(at, 2) & 0xFFF6 == 0xFFF0:
        at += max(1, data.number(at + 3, 3) >> 5 & 0x1FFF)
    return at > data.size


def _mpeg_audio(data: FileBytes) -> bool:
    """AAC frames give their lengths. Of an MP3, only a Xing or VBRI header tells."""
    at = 0
    while data.read(at, 3) == b"ID3":
        at += 10 + sum(byte << 7 * (3 - i) for i, byte in enumerate(data.read(at + 6, 4)))
    if _adts(data, at):
        return True
    frame = data.read(at, 64)
    if found := re.search(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f].{4}(.{4})", frame, re.DOTALL):
        size = int.from_bytes(found[1])
    else:
        size = int.from_bytes(frame[46:50]) if frame[36:40] == b"VBRI" else 0
    # Encoders differ on whether tags count, and tags are edited later.
    return size * 0.98 > data.size + SLACK_BYTES


_CHECKS: dict[bytes, Callable[[FileBytes], bool]] = {
    rb"....(ftyp|moov|mdat|wide)": boxes.is_cut_off,
    rb"\x1aE\xdf\xa3": _matroska,
    rb"(RIFF|RF64)....WAVE": _wave,
    rb"RIFF....AVI ": _avi,
    rb"FORM....AIF": _aiff,
    rb"caff\0\x01": _caf,
    rb"0&\xb2u": _asf,
    rb"OggS": _ogg,
    rb"fLaC": _flac_header,
    rb"FLV\x01": _flv,
    rb"(G.{187}){4}|(....G.{187}){4}": _transport_stream,
    rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf0-\xf3\xf8-\xfb]": _mpeg_audio,
    rb"\0\0\x01\xba": _program_stream,
}


def is_cut_off(data: FileBytes) -> bool:
    for signature, check in _CHECKS.items():
        if re.match(signature, data.read(0, 1024), re.DOTALL):
            return check(data)
    return False
