"""Which way the eyes point within the head."""

import math

import numpy as np

from oracy_inference.perception.picture.crops import Crop, angle_of, length_of
from oracy_inference.perception.picture.face import Face
from oracy_inference.perception.picture.networks import Network

CROP_PER_EYE = 2.3  # the margin that the iris network was trained with
MIN_EYE_PIXELS = 12
EYE_WIDTH_PER_EYEBALL_RADIUS = 2.3  # about 28 mm over 12 mm
# How far above the line between the eye's corners the iris rests, in eye widths.
RESTING_IRIS_HEIGHT = 0.0

# The network knows one eye, so the other is mirrored. Corners run from left to right.
_EYES = (([33, 133], False), ([362, 263], True))
_CONTOUR_CORNERS = [0, 8]


def eye_turn(network: Network, image: np.ndarray, face: Face) -> np.ndarray | None:
    """Yaw and pitch in degrees to add to the head's, or None if the eyes have too few pixels."""
    offsets = []
    for corners, mirrored in _EYES:
        first, second = face.mesh[corners]
        width = length_of(second - first)
        if width * max(image.shape[:2]) < MIN_EYE_PIXELS:
            return None
        crop = Crop.around(
            (first + second) / 2, CROP_PER_EYE * width, angle_of(second - first), mirrored
        )
        contour, iris = network(crop.cut(image, network.pixels))
        # Measured from the corners, not the lids, so that the shape of the eye matters little.
        middle = contour.reshape(-1, 3)[_CONTOUR_CORNERS, :2].mean(0)
        across, down = (iris[:2] - middle) * CROP_PER_EYE / network.pixels
        offsets.append((-across if mirrored else across, -down - RESTING_IRIS_HEIGHT))
    sines = np.clip(np.mean(offsets, axis=0) * EYE_WIDTH_PER_EYEBALL_RADIUS, -1, 1)
    yaw, pitch = np.degrees(np.arcsin(sines))
    cos, sin = math.cos(face.angle), math.sin(face.angle)
    return np.array([yaw * cos + pitch * sin, pitch * cos - yaw * sin])
