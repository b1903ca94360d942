"""Sample a picture segment on a grid of ticks that spans the whole recording."""

import math
from collections.abc import Iterator

import av
import numpy as np

from oracy_inference.media.decoding import decode_pictures
from oracy_inference.media.painting import Painter, fit
from oracy_inference.schema.media import PictureSegment

# When frames are damaged, an earlier one stands in for this long. After that, ticks are left out.
MAX_STAND_IN_SECONDS = 0.5


class Frame:
    """The picture on show at `time`, which is `tick / per_second`.

    `captured` is when that picture first appeared. Ticks that share it show the same picture.
    `width` and `height` are its full size, upright.
    """

    def __init__(self, tick: int, time: float, still: "_Still") -> None:
        self.tick = tick
        self.time = time
        self.captured = still.time
        self.width, self.height = still.size
        self._still = still

    def rgb(self, longest_side: int) -> np.ndarray:
        """uint8 [height, width, 3], upright, never enlarged. Shared between calls: do not write."""
        return self._still.rgb(longest_side)


class _Still:
    def __init__(self, time: float, picture: av.VideoFrame, painter: Painter) -> None:
        self.time = time
        self.size = painter.upright_size(picture)
        self._picture, self._painter = picture, painter
        self._painted: dict[tuple[int, int], np.ndarray] = {}

    def rgb(self, longest_side: int) -> np.ndarray:
        size = fit(*self.size, longest_side)
        if size not in self._painted:
            self._painted[size] = self._painter.paint(self._picture, *size)
        return self._painted[size]


def decode_frames(segment: PictureSegment, per_second: float) -> Iterator[Frame]:
    """One frame for each tick with `segment.start <= time < segment.end`. Single-threaded."""
    plan = _plan(segment, per_second)
    wanted = {time for _, time in plan}
    unwanted = {number for number, coded in enumerate(segment.frames) if coded.time not in wanted}
    pictures = decode_pictures(segment.coding, segment.frames, unwanted)
    painter = Painter(segment.orientation)
    stills = (_Still(time, picture, painter) for time, picture in pictures)

    held: _Still | None = None
    ahead: _Still | None = None
    for tick, due in plan:
        while held is None or held.time < due:
            ahead = ahead or next(stills, None)
            if ahead is None or ahead.time > due:
                break
            held, ahead = ahead, None
        if held and due - held.time <= MAX_STAND_IN_SECONDS:
            yield Frame(tick, tick / per_second, held)


def _plan(segment: PictureSegment, per_second: float) -> list[tuple[int, float]]:
    """Each tick, with the time of the frame that is on show then."""
    times = sorted(coded.time for coded in segment.frames if coded.shown)
    ticks = np.arange(
        math.floor(segment.start * per_second), segment.end * per_second + 1, dtype=int
    )
    ticks = ticks[(segment.start <= ticks / per_second) & (ticks / per_second < segment.end)]
    positions = np.searchsorted(times, ticks / per_second, side="right") - 1
    return [(int(tick), times[at]) for tick, at in zip(ticks, positions, strict=True) if at >= 0]
