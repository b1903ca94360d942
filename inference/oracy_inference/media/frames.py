"""Sample a picture segment on a grid of ticks that spans the whole recording."""

import math
from collections.abc import Iterator, Sequence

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

    def __init__(self, tick: int, time: float, picture: "Picture") -> None:
        self.tick = tick
        self.time = time
        self.captured = picture.time
        self.width, self.height = picture.size
        self._picture = picture

    def rgb(self, longest_side: int) -> np.ndarray:
        """uint8 [height, width, 3], upright, never enlarged. Shared between calls: do not write."""
        return self._picture.rgb(longest_side)


class Picture:
    """A decoded picture, painted when it is asked for. `time` is when it first appears."""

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
    ticks = np.arange(
        math.floor(segment.start * per_second), segment.end * per_second + 1, dtype=int
    )
    ticks = ticks[(segment.start <= ticks / per_second) & (ticks / per_second < segment.end)]
    times = (ticks / per_second).tolist()
    for at, picture in pictures_on_show(segment, times):
        yield Frame(int(ticks[at]), times[at], picture)


def pictures_on_show(
    segment: PictureSegment, times: Sequence[float]
) -> Iterator[tuple[int, Picture]]:
    """For each of `times`, which are in order, its index and the picture on show then."""
    plan = _plan(segment, times)
    wanted = {time for _, time in plan}
    unwanted = {number for number, coded in enumerate(segment.frames) if coded.time not in wanted}
    decoded = decode_pictures(segment.coding, segment.frames, unwanted)
    painter = Painter(segment.orientation)
    pictures = (Picture(time, picture, painter) for time, picture in decoded)

    held: Picture | None = None
    ahead: Picture | None = None
    for index, due in plan:
        while held is None or held.time < due:
            ahead = ahead or next(pictures, None)
            if ahead is None or ahead.time > due:
                break
            held, ahead = ahead, None
        if held and due - held.time <= MAX_STAND_IN_SECONDS:
            yield index, held


def _plan(segment: PictureSegment, times: Sequence[float]) -> list[tuple[int, float]]:
    """The index of each time, with the time of the frame that is on show then."""
    shown = sorted(coded.time for coded in segment.frames if coded.shown)
    positions = np.searchsorted(shown, times, side="right") - 1
    return [(index, shown[at]) for index, at in enumerate(positions) if at >= 0]
