"""The colour of a face's skin, pooled over wide patches so that a pulse stands above the noise.

This is the spatial half of Eulerian magnification. Each patch is one cell of a blurred, shrunken
picture, but pinned to the mesh, so that it stays on the same skin when the head moves.
"""

import cv2
import numpy as np

from oracy_inference.perception.picture.crops import Crop
from oracy_inference.perception.picture.face import Face
from oracy_inference.schema.picture_tracks import Row

SAMPLES = 32  # along each side of a patch
# Mesh points at the corners of each patch, clockwise from the top left.
CORNERS = [
    [103, 338, 336, 105],  # the forehead's right and left
    [109, 332, 334, 107],
    [116, 121, 203, 187],  # the cheeks
    [350, 345, 411, 423],
    [193, 417, 429, 209],  # the nose
    [71, 301, 346, 117],  # the eyes, the mouth and the cheeks' edges show what disturbs the rest
    [205, 425, 379, 150],
    [116, 118, 205, 187],
    [347, 345, 411, 425],
]
ANCHORS = [103, 332, 187, 411, 13, 14, 61, 291, 159, 1]  # temples, cheeks, lips, a lid, the nose
# In face sizes from the face's centre. No pulse shows there, but a flickering light does.
_TO_THE_LEFT = np.array([[-1.1, -0.6], [-0.6, -0.6], [-0.6, 0.2], [-1.1, 0.2]])
SURROUNDINGS = np.stack([_TO_THE_LEFT, _TO_THE_LEFT * [-1, 1]])

_along = (np.arange(SAMPLES) + 0.5) / SAMPLES
_x, _y = (each.ravel() for each in np.meshgrid(_along, _along))
_FROM_CORNERS = np.stack([(1 - _x) * (1 - _y), _x * (1 - _y), _x * _y, (1 - _x) * _y], axis=1)
# Soft edges, so that the mesh's jitter lets no brow or hair in and out.
_bell = np.sin(np.pi * _x) * np.sin(np.pi * _y)
_POOLING = (_bell / _bell.sum()).astype(np.float32)


def skin_row(image: np.ndarray, face: Face) -> Row:
    """A row of `SkinTrack`, without its time."""
    pixels = max(image.shape[:2])
    beside = Crop.around(face.centre, face.size, face.angle).to_picture(SURROUNDINGS + 0.5, 1)
    return {
        "quality": face.score,
        "colour": pooled_colour(image, face.mesh[CORNERS, :2] * pixels),
        "surroundings": pooled_colour(image, beside * pixels),
        "anchors": face.mesh[ANCHORS, :2],
    }


def pooled_colour(image: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """[patches, 3], from their corners [patches, 4, 2] in pixels."""
    x, y = np.moveaxis(_FROM_CORNERS @ corners, -1, 0).astype(np.float32, order="C")
    samples = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(_POOLING @ samples)
