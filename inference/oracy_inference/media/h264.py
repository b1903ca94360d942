"""A look inside an H.264 keyframe, to tell whether browsers can start playing from it."""

from collections.abc import Iterator
from itertools import islice

CLEAN_START = 5  # an IDR slice: nothing after it depends on anything before it
SEQUENCE_HEADER = 7  # changes when the picture's size does
_MOST_UNITS = 16
_KEPT_BYTES = 256


def leading_units(packet: bytes) -> dict[int, bytes]:
    """The first bytes of the packet's first NAL units, by type."""
    has_start_codes = packet.startswith((b"\0\0\0\1", b"\0\0\1\x09", b"\0\0\1\x67"))
    units = packet.split(b"\0\0\1", _MOST_UNITS) if has_start_codes else _by_length(packet)
    heads = (unit[:_KEPT_BYTES].rstrip(b"\0") for unit in islice(units, _MOST_UNITS))
    return {head[0] & 0x1F: head for head in heads if head}


def _by_length(packet: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(packet):
        end = at + 4 + int.from_bytes(packet[at : at + 4])
        yield packet[at + 4 : end]
        at = end
