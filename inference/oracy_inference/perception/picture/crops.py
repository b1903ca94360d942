"""Square, turned crops of a picture, in shares of its longer side."""

import math
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np


def extent_of(image: np.ndarray) -> np.ndarray:
    """Width and height, where the longer is 1."""
    height, width = image.shape[:2]
    return np.array([width / max(width, height), height / max(width, height)])


def angle_of(vector: np.ndarray) -> float:
    """Radians clockwise from the picture's x axis."""
    return math.atan2(vector[1], vector[0])


def length_of(vector: np.ndarray) -> float:
    return math.hypot(*vector)


@dataclass(frozen=True, slots=True)
class Crop:
    x: float
    y: float
    side: float
    angle: float = 0.0
    mirrored: bool = False

    @classmethod
    def around(cls, centre: np.ndarray, side: float, angle: float, mirrored: bool = False) -> Self:
        return cls(float(centre[0]), float(centre[1]), float(side), angle, mirrored)

    def matrix(self, pixels: int) -> np.ndarray:
        """[2, 3]: from a place in the crop, drawn `pixels` wide, to a place in the picture."""
        step = self.side / pixels
        cos, sin = step * math.cos(self.angle), step * math.sin(self.angle)
        across_x, across_y = (-cos, -sin) if self.mirrored else (cos, sin)
        half = pixels / 2
        return np.array(
            [
                [across_x, -sin, self.x - half * (across_x - sin)],
                [across_y, cos, self.y - half * (across_y + cos)],
            ]
        )

    def cut(self, image: np.ndarray, pixels: int, border: int = cv2.BORDER_REPLICATE) -> np.ndarray:
        return cv2.warpAffine(
            image,
            self.matrix(pixels) * max(image.shape[:2]),
            (pixels, pixels),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=border,
        )

    def to_picture(self, points: np.ndarray, pixels: int) -> np.ndarray:
        """[n, 2] in the crop's pixels to [n, 2] in the picture."""
        matrix = self.matrix(pixels)
        return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])

    def from_picture(self, points: np.ndarray, pixels: int) -> np.ndarray:
        matrix = cv2.invertAffineTransform(self.matrix(pixels))
        return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])
