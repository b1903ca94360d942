"""The six keypoints that the pose network and the face's attention read."""

from enum import IntEnum

import numpy as np

from oracy_inference.schema.picture_tracks import SHOULDERS, Joint


class Keypoint(IntEnum):
    HEAD = 0
    NECK = 1
    LEFT_SHOULDER = 2
    RIGHT_SHOULDER = 3
    LEFT_HIP = 4
    RIGHT_HIP = 5


def six_keypoints(points: np.ndarray, visibility: np.ndarray) -> np.ndarray:
    """COCO's [..., 17, 2] and [..., 17] to [..., 6, 3]: x, y and confidence."""
    joints = np.concatenate([points, visibility[..., np.newaxis]], axis=-1)
    neck = joints[..., SHOULDERS, :].mean(axis=-2, keepdims=True)
    trunk = joints[..., [*SHOULDERS, Joint.LEFT_HIP, Joint.RIGHT_HIP], :]
    return np.concatenate([joints[..., [Joint.NOSE], :], neck, trunk], axis=-2)
