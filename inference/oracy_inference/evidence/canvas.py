"""A window on a picture, to draw on. Places are shares of the picture's longer side."""

import cv2
import numpy as np

from oracy_inference.perception.picture.crops import Crop, extent_of

WIDTH, HEIGHT = 360, 270
FINER = 2  # drawn this much larger and then shrunk, so that lines can be thin and smooth
JPEG_QUALITIES = (85, 78, 70, 60, 45, 30)
ENOUGH_BYTES = 14_000

Colour = tuple[int, int, int]
# Those of the pages, in `tokens.css`.
SAND: Colour = (0xF3, 0xEB, 0xDB)
PINE: Colour = (0x14, 0x59, 0x4F)
SKY: Colour = (0x4F, 0x82, 0xC9)
PINE_TINT: Colour = (0xDF, 0xF0, 0xE8)
SUN: Colour = (0xF8, 0xC0, 0x4B)

RIM_OPACITY = 0.8  # a dark rim keeps a pale line visible on pale skin and walls
TRACE_OPACITY = 0.6
GRID_TINT, GRID_LINES = 0.36, 16
_SUBPIXEL_BITS = 4


class Canvas:
    def __init__(self, image: np.ndarray, must_show: np.ndarray) -> None:
        """The smallest window that holds the points `must_show` [n, 2], as far as they are seen."""
        extent, shape = extent_of(image), np.array([WIDTH, HEIGHT])
        low, high = (each.clip(0, extent) for each in (must_show.min(0), must_show.max(0)))
        size = shape * ((high - low) / shape).max()
        slack = extent - size
        inside = np.clip((low + high - size) / 2, 0, np.maximum(slack, 0))
        self._corner = np.where(slack < 0, slack / 2, inside)
        self._scale = FINER * WIDTH / size[0]
        # Smoothed first where it shrinks, or fine detail would alias.
        while self._scale < max(image.shape[:2]) / 2:
            image = cv2.pyrDown(image)
        zoom = self._scale / max(image.shape[:2])
        shift = -self._corner * self._scale + (zoom - 1) / 2
        self._pixels = self._warped(image, np.column_stack([zoom * np.eye(2), shift]), SAND)

    def lines(self, paths: list[np.ndarray], width: float, ink: Colour = SUN) -> None:
        """`width` is in pixels of the finished still."""
        points = [self._fixed(path) for path in paths]
        thickness, rim = round(FINER * width), round(FINER * min(width, 2))
        rimmed = self._pixels.copy()
        cv2.polylines(rimmed, points, False, PINE, thickness + rim, cv2.LINE_AA, _SUBPIXEL_BITS)
        self._blend(rimmed, RIM_OPACITY)
        cv2.polylines(self._pixels, points, False, ink, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def trace(self, paths: list[np.ndarray]) -> None:
        """Lines so faint that they can lie on a face without changing it."""
        traced, points = self._pixels.copy(), [self._fixed(path) for path in paths]
        cv2.polylines(traced, points, False, PINE_TINT, 1, cv2.LINE_AA, _SUBPIXEL_BITS)
        self._blend(traced, TRACE_OPACITY)

    def dots(self, points: np.ndarray, radius: float, ink: Colour = PINE_TINT) -> None:
        self.lines([np.array([point, point]) for point in points], 2 * radius, ink)

    def grid(self, strength: np.ndarray, crop: Crop) -> None:
        """Lays a fine grid over `crop`, as plainly as the square `strength`, 0-1, says.

        Plain colour would look like a rash or a skin tone, and an outline like a muzzle.
        """
        placing = crop.matrix(len(strength)) * self._scale
        placing[:, 2] += placing[:, :2].sum(axis=1) / 2 - self._corner * self._scale
        share = self._warped(strength.astype(np.float32), placing, (0, 0, 0))
        plain = self._pixels.copy()
        self._blend(
            cv2.rectangle(plain.copy(), (0, 0), share.shape[::-1], SKY, cv2.FILLED), GRID_TINT
        )
        steps = np.linspace(0, 1, GRID_LINES)
        down = np.array([[[step, 0], [step, 1]] for step in steps])
        self.trace([crop.to_picture(line, 1) for line in (*down, *down[..., ::-1])])
        self._pixels = cv2.blendLinear(self._pixels, plain, share, 1 - share)

    def jpeg(self) -> bytes:
        """At the best quality that is light enough for a page with a dozen of them."""
        small = cv2.resize(self._pixels, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        small = cv2.cvtColor(small, cv2.COLOR_RGB2BGR)
        for quality in JPEG_QUALITIES:
            options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
            _, encoded = cv2.imencode(".jpg", small, options)
            if encoded.size <= ENOUGH_BYTES:
                break
        return encoded.tobytes()

    def _blend(self, drawn: np.ndarray, opacity: float) -> None:
        cv2.addWeighted(drawn, opacity, self._pixels, 1 - opacity, 0, self._pixels)

    def _fixed(self, points: np.ndarray) -> np.ndarray:
        pixels = (points[:, :2] - self._corner) * self._scale
        return np.asarray(np.round(pixels * 2**_SUBPIXEL_BITS), np.int32)

    @staticmethod
    def _warped(source: np.ndarray, placing: np.ndarray, beyond: Colour) -> np.ndarray:
        return cv2.warpAffine(source, placing, (FINER * WIDTH, FINER * HEIGHT), borderValue=beyond)
