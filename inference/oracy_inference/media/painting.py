"""Turn decoded pictures into upright, standard-range RGB."""

from collections import defaultdict
from functools import cache

import av
import cv2
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter

from oracy_inference.schema.media import Orientation

_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
# swscale converts these so fast at full size that converting, then resizing in OpenCV, takes
# half the time of doing both in swscale.
_FAST_FORMATS = ("yuv420p", "yuvj420p")
# FFmpeg's numbers for the matrices that swscale converts, and for the two HDR transfers.
_KNOWN_MATRICES = {0, 1, 4, 5, 6, 7, 9}
_PQ, _HLG = 16, 18
_BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]], np.float32
)


def fit(width: float, height: float, longest_side: int) -> tuple[int, int]:
    """Never enlarges."""
    scale = min(1.0, longest_side / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


class Painter:
    """Keeps one scaler for each size, because setting one up costs more than using it."""

    def __init__(self, orientation: Orientation) -> None:
        self._orientation = orientation
        self._scalers: dict[tuple[int, int], VideoReformatter] = defaultdict(VideoReformatter)

    def upright_size(self, picture: av.VideoFrame) -> tuple[int, int]:
        return self._turned(round(picture.width * self._orientation.pixel_aspect), picture.height)

    def paint(self, picture: av.VideoFrame, width: int, height: int) -> np.ndarray:
        """uint8 [height, width, 3], contiguous."""
        size = self._turned(width, height)
        if picture.format.name in _FAST_FORMATS:
            rgb = _resized(self._rgb(picture, picture.width, picture.height), *size)
        else:
            rgb = self._rgb(picture, *size)
        if picture.color_trc in (_PQ, _HLG):
            rgb = cv2.transform(cv2.LUT(rgb, _tone_curve(picture.color_trc)), _BT2020_TO_BT709)
        if self._orientation.quarter_turns:
            rgb = cv2.rotate(rgb, _TURNS[self._orientation.quarter_turns])
        if self._orientation.mirrored:
            rgb = cv2.flip(rgb, 1)
        return np.ascontiguousarray(rgb)

    def _rgb(self, picture: av.VideoFrame, width: int, height: int) -> np.ndarray:
        matrix = None
        if picture.colorspace not in _KNOWN_MATRICES:  # guess as players do
            is_hd = min(picture.width, picture.height) >= 720
            matrix = Colorspace.ITU709 if is_hd else Colorspace.ITU601
        scaler = self._scalers[width, height]
        rgb = scaler.reformat(picture, width, height, "rgb24", src_colorspace=matrix, threads=1)
        return rgb.to_ndarray()

    def _turned(self, width: int, height: int) -> tuple[int, int]:
        return (height, width) if self._orientation.quarter_turns % 2 else (width, height)


def _resized(rgb: np.ndarray, width: int, height: int) -> np.ndarray:
    """Halves first: exact halving is fast, and one long linear step would skip pixels."""
    while rgb.shape[1] >= 2 * width and rgb.shape[0] >= 2 * height:
        rgb = cv2.resize(rgb, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return rgb if rgb.shape[:2] == (height, width) else cv2.resize(rgb, (width, height))


@cache
def _tone_curve(transfer: int) -> np.ndarray:
    """HDR code values to SDR, by the formulas of BT.2100, with highlights rolled off."""
    signal = np.linspace(0, 1, 256)
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** 6.2774
    else:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    light = nits / 203  # 1 is white paper
    light = np.where(light < 0.5, light, 0.5 + 0.5 * np.tanh(2 * light - 1))
    curve: np.ndarray = np.round(255 * light ** (1 / 2.2)).astype(np.uint8)
    return curve
