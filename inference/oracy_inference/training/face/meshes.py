"""Runs perception's face mesh on FER+ crops."""

import cv2
import numpy as np

from oracy_inference.perception.picture.face import Place, fit_mesh
from oracy_inference.perception.picture.networks import Network, Networks
from oracy_inference.pretrained.landmarks import LANDMARKS
from oracy_inference.training.work import with_progress

USUAL_CENTRE, USUAL_SIZE = (0.5, 0.55), 0.96  # of the mesh in FER+, in shares of the crop
CLOSED_GAP = 0.1  # of the mouth's width
_UPPER_LIP, _LOWER_LIP, _RIGHT_CORNER, _LEFT_CORNER = 13, 14, 61, 291


def mesh_of(network: Network, crop: np.ndarray) -> np.ndarray:
    """[468, 3] in shares of the crop, or NaN. The crop is given the margin that the mesh needs."""
    margin = len(crop) // 2
    padded = np.pad(crop, margin, constant_values=int(crop.mean()))
    image = cv2.cvtColor(cv2.resize(padded, None, fx=2, fy=2), cv2.COLOR_GRAY2RGB)
    face = fit_mesh(network, image, Place(np.array(USUAL_CENTRE) / 2 + 0.25, USUAL_SIZE / 2, 0.0))
    face = face and fit_mesh(network, image, face)
    return 2 * face.mesh - [0.5, 0.5, 0] if face else np.full((468, 3), np.nan)


def closed_lips(crops: np.ndarray) -> np.ndarray:
    """The `lips` that `talking` takes."""
    network = Networks(LANDMARKS.fetch()).mesh
    points = [_UPPER_LIP, _LOWER_LIP, _RIGHT_CORNER, _LEFT_CORNER]
    each_crop = with_progress("Finding mouths", crops, len(crops))
    mouths = np.array([mesh_of(network, crop)[points] for crop in each_crop])
    upper, lower, right, left = (mouths[..., 0] + 1j * mouths[..., 1]).T
    lips = np.stack([(upper + lower) / 2, (left - right) / 2], axis=1).astype(np.complex64)
    lips[np.abs(lower - upper) > CLOSED_GAP * np.abs(left - right)] = np.nan
    return lips
