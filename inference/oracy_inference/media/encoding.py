"""Encode a picture again as upright H.264, for files that cannot be used as they are."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import av
import cv2
import numpy as np
from av.video.codeccontext import VideoCodecContext
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from av.video.stream import VideoStream

from oracy_inference.media.painting import Painter
from oracy_inference.schema.media import PictureInfo

TIME_BASE = Fraction(1, 90_000)
KEYFRAME_SECONDS = 2
# Halves 50 and 60 frames a second, and keeps every frame of 30 despite jitter.
MIN_FRAME_SECONDS = 1 / 45
_BT709 = 1


def configure(
    encoder: VideoCodecContext, picture: PictureInfo, short_side: int, options: dict[str, str]
) -> None:
    """Fits the picture into a 16:9 box, lying or standing, of that short side."""
    short, long = sorted((picture.width, picture.height))
    scale = min(1, short_side / short, short_side * 16 / 9 / long)
    encoder.width = max(2, round(picture.width * scale / 2) * 2)
    encoder.height = max(2, round(picture.height * scale / 2) * 2)
    encoder.pix_fmt = "yuv420p"
    encoder.time_base = TIME_BASE
    encoder.framerate = Fraction(30)  # only a hint: frames keep their own times
    encoder.colorspace = encoder.color_primaries = encoder.color_trc = _BT709
    encoder.color_range = ColorRange.MPEG
    encoder.max_b_frames = 0
    encoder.options = options


def encode_pictures(
    encoder: VideoCodecContext | VideoStream,
    picture: PictureInfo,
    decoded: Iterable[tuple[float, av.VideoFrame]],
) -> Iterator["av.Packet[Any]"]:
    painter, converter = Painter(picture.orientation), VideoReformatter()
    last = last_keyframe = -float("inf")
    for time, source in decoded:
        if time - last < MIN_FRAME_SECONDS:
            continue
        last = time
        rgb = _letterboxed(painter, source, encoder.width, encoder.height)
        frame = converter.reformat(
            av.VideoFrame.from_numpy_buffer(rgb, "rgb24"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )
        frame.pts, frame.time_base = round(time / TIME_BASE), TIME_BASE
        if time - last_keyframe >= KEYFRAME_SECONDS:
            frame.pict_type, last_keyframe = PictureType.I, time
        yield from encoder.encode(frame)
    yield from encoder.encode(None)


def _letterboxed(painter: Painter, source: av.VideoFrame, width: int, height: int) -> np.ndarray:
    """A phone that is turned while it records changes the shape of the picture."""
    source_width, source_height = painter.upright_size(source)
    scale = min(width / source_width, height / source_height)
    spare_x = max(0, width - round(source_width * scale) - 1) // 4 * 2
    spare_y = max(0, height - round(source_height * scale) - 1) // 4 * 2
    rgb = painter.paint(source, width - 2 * spare_x, height - 2 * spare_y)
    if spare_x or spare_y:
        return cv2.copyMakeBorder(rgb, spare_y, spare_y, spare_x, spare_x, cv2.BORDER_CONSTANT)
    return rgb
