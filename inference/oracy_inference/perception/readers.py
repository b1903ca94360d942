"""The emotion model's first layers run in perception, because crops and sound are not kept."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np


@dataclass(frozen=True)
class Readers:
    faces: Callable[[np.ndarray, np.ndarray], np.ndarray]  # crops and keypoints to logits
    voices: Callable[[np.ndarray], np.ndarray]  # features to logits


@cache
def served_readers() -> Readers:
    # Imported here, so that a report without emotion does not wait for PyTorch.
    from oracy_inference.emotion.networks.face import served_face_network
    from oracy_inference.emotion.networks.voice import served_voice_network

    return Readers(served_face_network().read, served_voice_network().read)


def face_maps(crops: np.ndarray, keypoints: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Grad-CAM of the served face network."""
    from oracy_inference.emotion.attribution import grad_cam
    from oracy_inference.emotion.networks.face import served_face_network

    return grad_cam(served_face_network(), crops, keypoints, weights)
