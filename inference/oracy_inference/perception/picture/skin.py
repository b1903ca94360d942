"""The colour of a face's skin, pooled over wide patches so that a pulse stands above the noise.

This is the spatial half of Eulerian magnification. Each patch is one cell of a shrunken picture,
but pinned to the mesh, so that it stays on the same skin when the head moves.
"""

import cv2
import numpy as np

from oracy_inference.perception.picture.crops import Crop
from oracy_inference.perception.picture.face import Face
from oracy_inference.schema.picture_tracks import Row

SAMPLES = 24  # along each side of a patch
# Mesh points that part the whole face into patches. Compression spares a pulse best where the face
# moves, so the eyes and the mouth count too.
LATTICE = np.array(
    [
        [54, 67, 10, 297, 284],
        [162, 222, 8, 442, 389],
        [234, 101, 5, 330, 454],
        [58, 57, 14, 287, 288],
        [136, 149, 152, 378, 365],
    ]
)
ANCHORS = [103, 332, 187, 411, 13, 14, 61, 291, 159, 1]  # temples, cheeks, lips, a lid, the nose
# In face sizes from the face's centre. No pulse shows there, but a flickering light does.
_TO_THE_LEFT = np.array([[[-1.1, -0.6], [-0.6, -0.6]], [[-1.1, 0.2], [-0.6, 0.2]]])
SURROUNDINGS = _TO_THE_LEFT, _TO_THE_LEFT * [-1, 1]

_along = (np.arange(SAMPLES) + 0.5) / SAMPLES
_x, _y = (each.ravel() for each in np.meshgrid(_along, _along))
_FROM_CORNERS = np.stack([(1 - _x) * (1 - _y), _x * (1 - _y), (1 - _x) * _y, _x * _y], axis=1)
_POOLING = np.full(SAMPLES**2, 1 / SAMPLES**2, np.float32)


def skin_row(image: np.ndarray, face: Face) -> Row:
    """A row of `SkinTrack`, without its time."""
    pixels = max(image.shape[:2])
    around = Crop.around(face.centre, face.size, face.angle)
    beside = [around.to_picture(side + 0.5, 1) * pixels for side in SURROUNDINGS]
    return {
        "quality": face.score,
        "colour": pooled_colour(image, face.mesh[LATTICE, :2] * pixels),
        "surroundings": np.vstack([pooled_colour(image, side) for side in beside]),
        "anchors": face.mesh[ANCHORS, :2],
    }


def pooled_colour(image: np.ndarray, lattice: np.ndarray) -> np.ndarray:
    """[patches, 3]: of each cell of a lattice [rows, columns, 2] in pixels."""
    cells = np.stack([lattice[:-1, :-1], lattice[:-1, 1:], lattice[1:, :-1], lattice[1:, 1:]], 2)
    places = (_FROM_CORNERS @ cells.reshape(-1, 4, 2)).astype(np.float32)
    samples = cv2.remap(image, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(_POOLING @ samples)
