"""What a file's first bytes say it is. Used only to name the cause of a refusal."""

import re

from oracy_inference.schema.media import Refusal

HEAD_BYTES = 4096

_PLAYLIST = re.compile(
    rb"\A(\xef\xbb\xbf)?\s*(\#EXTM3U|ffconcat\s|file\s+['/]|\[playlist\]|\[reference\]"
    rb"|\[InternetShortcut\]|v=0\s|[a-z]{3,8}://|<\?wpl|<\?quicktime"
    rb"|(<[?!][^>]*>\s*)*<(MPD|ASX|smil|playlist|SmoothStreamingMedia|CompositionPlaylist)\b)",
    re.IGNORECASE,
)
_STILL_IMAGE = re.compile(rb"\A....ftyp(heic|heix|mif1|avif|crx )", re.DOTALL)
_RECORDING = re.compile(
    rb"\A(....(ftyp|moov|mdat|wide)|\x1aE\xdf\xa3|(RIFF|RF64)....(WAVE|AVI )|FORM....AIF|OggS|fLaC"
    rb"|ID3|FLV\x01|caff|\#!AMR|0&\xb2u|\x00\x00\x01\xba|\.RMF|(G.{187}){4})",
    re.DOTALL,
)


def refusal_by_signature(head: bytes) -> Refusal | None:
    """For files that need not be opened at all."""
    if _PLAYLIST.match(head):
        return Refusal.POINTS_ELSEWHERE
    if _STILL_IMAGE.match(head):
        return Refusal.NOT_MEDIA
    return None


def claims_to_be_recording(head: bytes) -> bool:
    return _RECORDING.match(head) is not None
