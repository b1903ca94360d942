"""What a recording holds, why one is refused, and the segments it is cut into.

Every time is in seconds on the recording's clock, which starts at its first picture or sound.
"""

from enum import StrEnum

import numpy as np
from msgspec import Struct

from oracy_inference.schema.translation import gettext_noop

MAX_SECONDS = 2 * 60 * 60
MAX_BYTES = 4_000_000_000
MAX_SIDE_PIXELS = 4096
SAMPLE_RATE = 16_000


class Refusal(StrEnum):
    EMPTY = "empty"
    NOT_MEDIA = "not_media"
    POINTS_ELSEWHERE = "points_elsewhere"
    CUT_OFF = "cut_off"
    UNREADABLE = "unreadable"
    TOO_BIG = "too_big"
    TOO_LONG = "too_long"
    TOO_MANY_PIXELS = "too_many_pixels"


REFUSAL_MESSAGES = {
    Refusal.EMPTY: gettext_noop("This file is empty. Choose another file."),
    Refusal.NOT_MEDIA: gettext_noop(
        "This file is not a video or a sound recording. Choose another file."
    ),
    Refusal.POINTS_ELSEWHERE: gettext_noop(
        "This file is a playlist: it only points to other files. Choose the recording itself."
    ),
    Refusal.CUT_OFF: gettext_noop(
        "This file is cut off: its end is missing. Save or copy it again, then try once more."
    ),
    Refusal.UNREADABLE: gettext_noop(
        "This file is damaged, or in a format that Oracy cannot read. Save it as MP4 and try again."
    ),
    Refusal.TOO_BIG: gettext_noop("This file is too big. The limit is 4 GB."),
    Refusal.TOO_LONG: gettext_noop("This recording is too long. The limit is 2 hours."),
    Refusal.TOO_MANY_PIXELS: gettext_noop(
        "The picture in this video is too large. The limit is 4096 pixels on each side."
    ),
}


class MediaRefusedError(Exception):
    """The file itself is at fault, so trying again cannot help."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(REFUSAL_MESSAGES[reason])
        self.reason = reason


class Orientation(Struct, frozen=True):
    """To show a stored picture: widen its pixels, turn it anticlockwise, then mirror it."""

    pixel_aspect: float = 1.0
    quarter_turns: int = 0
    mirrored: bool = False


class PictureInfo(Struct, frozen=True):
    """`width` and `height` are as a viewer sees them, after any rotation.

    `steady`: its packets can be copied to another container as they are.
    `rare_keyframes`: it cannot be cut into small enough segments without encoding it again.
    """

    codec: str
    width: int
    height: int
    stream: int = 0
    start: float = 0.0
    end: float = 0.0
    orientation: Orientation = Orientation()
    pixel_format: str = "yuv420p"
    steady: bool = True
    rare_keyframes: bool = False


class SoundInfo(Struct, frozen=True):
    """`steady`: it has no gaps and no drift, so a player that ignores its times keeps in step."""

    codec: str
    sample_rate: int
    stream: int = 0
    start: float = 0.0
    end: float = 0.0
    steady: bool = True


class MediaInfo(Struct, frozen=True):
    """`origin` is the file's own timestamp at 0 on the recording's clock."""

    duration: float
    picture: PictureInfo | None
    sound: SoundInfo | None
    origin: float = 0.0


class PictureCoding(Struct, frozen=True):
    """What a decoder would otherwise learn from the container.

    `times_in_decode_order`: the container (AVI, ASF) says when frames are decoded, not shown.
    `colour`: FFmpeg's numbers for range, matrix and transfer.
    """

    decoder: str
    tag: str
    extradata: bytes | None
    width: int
    height: int
    pixel_format: str | None
    bits_per_pixel: int
    colour: tuple[int, int, int]
    interlaced: bool
    reorder_depth: int
    times_in_decode_order: bool


class CodedFrame(Struct, array_like=True, gc=False):
    """A frame that is not `shown` was edited out, but others may depend on it.

    `extradata` replaces the decoder's from this frame on.
    """

    data: bytes
    time: float
    keyframe: bool
    shown: bool = True
    extradata: bytes | None = None


class PictureSegment(Struct, tag="picture"):
    """Compressed frames that decode on their own, covering `start <= time < end`."""

    start: float
    end: float
    coding: PictureCoding
    orientation: Orientation
    frames: list[CodedFrame]


class SoundSegment(Struct, tag="sound"):
    """At most 30 s, cut where it is quietest. `samples`: int16 [n], mono, at `SAMPLE_RATE`."""

    start: float
    end: float
    samples: np.ndarray


Segment = PictureSegment | SoundSegment
