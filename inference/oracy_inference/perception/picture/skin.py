"""The colour of a face's skin, pooled over wide patches so that a pulse stands above the noise."""

import numpy as np

from oracy_inference.perception.picture.crops import Crop
from oracy_inference.perception.picture.face import Face


def skin_colour(image: np.ndarray, face: Face) -> np.ndarray:
    """[SKIN_PATCHES, 3]: mean red, green and blue, 0-255."""
    patch = Crop.around(face.centre, 0.6 * face.size, face.angle).cut(image, 64)
    return np.asarray(patch.reshape(2, 32, 2, 32, 3).mean(axis=(1, 3)).reshape(4, 3))
