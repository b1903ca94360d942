"""How bright the picture is, and how bright and sharp a face is."""

import math

import cv2
import numpy as np

from oracy_inference.perception.picture.crops import Crop
from oracy_inference.perception.picture.face import Face

SCENE_PERCENTILE = 75
HIGHLIGHT_PERCENTILE = 98
FACE_PIXELS = 64
CROP_PER_FACE = 0.7  # brows to mouth, without hair or background


def _level(image: np.ndarray, percentile: int) -> float:
    # The strongest colour, because luma undercounts brown skin and coloured walls.
    values = np.maximum(np.maximum(image[..., 0], image[..., 1]), image[..., 2]).ravel()
    rank = values.size * percentile // 100
    return float(np.partition(values, rank)[rank]) / 255


def scene_brightness(image: np.ndarray) -> float:
    step = math.ceil(max(image.shape[:2]) / 32)
    return _level(image[::step, ::step], SCENE_PERCENTILE)


def face_light(image: np.ndarray, face: Face) -> tuple[float, float]:
    """Highlights, and sharpness: a ratio of contrasts, so that skin tone and exposure cancel."""
    crop = Crop.around(face.centre, CROP_PER_FACE * face.size, face.angle)
    patch = cv2.resize(crop.cut(image, 2 * FACE_PIXELS), (FACE_PIXELS, FACE_PIXELS))
    highlights = _level(patch, HIGHLIGHT_PERCENTILE)
    if crop.side * max(image.shape[:2]) < FACE_PIXELS:
        return highlights, math.nan
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY).astype(np.float32)
    # The first blur takes out sensor noise, which would pass for detail.
    fine, middle, coarse = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.7, 1.4, 4.0))
    return highlights, cv2.norm(fine, middle) / max(cv2.norm(middle, coarse), 1.0)
