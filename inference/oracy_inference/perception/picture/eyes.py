"""Which way the eyes point within the head, and how far they are open."""

import math
from dataclasses import dataclass

import numpy as np

from oracy_inference.perception.picture.crops import Crop, angle_of, length_of
from oracy_inference.perception.picture.face import Face
from oracy_inference.perception.picture.networks import Network

CROP_PER_EYE = 2.3  # the margin that the iris network was trained with
MIN_EYE_PIXELS = 10
# From the iris's offset in eye widths to the sine of the eye's turn.
TURN_PER_OFFSET = 2.8
# How far above the line between the eye's corners the iris rests, in eye widths.
RESTING_IRIS_HEIGHT = 0.068

# The network knows one eye, so the other is mirrored. Corners run from left to right.
_EYES = (([33, 133], False), ([362, 263], True))
_CORNERS, _LOWER_LID, _UPPER_LID = slice(0, 9, 8), slice(3, 6), slice(11, 14)


@dataclass(frozen=True, slots=True)
class Eyes:
    turn: tuple[float, float]  # yaw and pitch in degrees, to add to the head's
    opening: float  # in eye widths


def rough_opening(face: Face) -> float:
    """By the mesh, whose lids follow a blink only part of the way: a hint to look closer."""
    mesh = face.mesh
    return (length_of(mesh[159] - mesh[145]) + length_of(mesh[386] - mesh[374])) / face.size


def read_eyes(network: Network, image: np.ndarray, face: Face) -> Eyes | None:
    """The mean of both eyes, or None if they have too few pixels."""
    readings = []
    for corners, mirrored in _EYES:
        first, second = face.mesh[corners]
        width, angle = length_of(second - first), angle_of(second - first)
        if width * max(image.shape[:2]) < MIN_EYE_PIXELS:
            return None
        crop = Crop.around((first + second) / 2, CROP_PER_EYE * width, angle, mirrored)
        contour, iris = network(crop.cut(image, network.pixels))
        contour = contour.reshape(-1, 3)
        # Measured from the corners, not the lids, so that the shape of the eye matters little.
        across, down = iris[:2] - contour[_CORNERS, :2].mean(axis=0)
        gap = contour[_LOWER_LID, 1].mean() - contour[_UPPER_LID, 1].mean()
        readings.append((-across if mirrored else across, -down, gap))
    right, up, opening = np.mean(readings, axis=0) * CROP_PER_EYE / network.pixels
    sines = np.clip(TURN_PER_OFFSET * np.array([right, up - RESTING_IRIS_HEIGHT]), -1, 1)
    yaw, pitch = np.degrees(np.arcsin(sines))
    cos, sin = math.cos(face.angle), math.sin(face.angle)
    return Eyes((yaw * cos + pitch * sin, pitch * cos - yaw * sin), max(float(opening), 0.0))
