"""Head pose and the distances that show expression, from meshes [n, 468, 3]."""

import numpy as np

from oracy_inference.schema.picture_tracks import Feature

# Mirror pairs and midline points that lie on bone, so that speech and expression leave them still.
_RIGHT_SIDE, _LEFT_SIDE = [33, 133, 127, 234, 93, 21], [263, 362, 356, 454, 323, 251]
_UPPER_MIDLINE, _LOWER_MIDLINE = [10, 151, 109, 338], [2, 98, 327]
# How far that midline leans back on people who face a camera squarely.
MIDLINE_PITCH_DEGREES = 4.0

_EYE_CORNERS = [33, 133, 263, 362]
# Each feature is the mean of some points less the mean of others, along one of the head's axes.
_ACROSS, _DOWN = 0, 1
_FEATURES = {
    Feature.INNER_BROW_HEIGHT: (_EYE_CORNERS, [55, 107, 285, 336], _DOWN),
    Feature.OUTER_BROW_HEIGHT: (_EYE_CORNERS, [63, 105, 293, 334], _DOWN),
    Feature.BROW_GAP: ([285, 336], [55, 107], _ACROSS),
    Feature.EYE_OPENING: ([144, 145, 153, 373, 374, 380], [160, 159, 158, 387, 386, 385], _DOWN),
    Feature.MOUTH_WIDTH: ([291], [61], _ACROSS),
    Feature.MOUTH_CORNER_HEIGHT: ([2], [61, 291], _DOWN),
    Feature.MOUTH_OPENING: ([14], [13], _DOWN),
    Feature.JAW_DROP: ([152], [2], _DOWN),
}


def _between(meshes: np.ndarray, these: list[int], those: list[int]) -> np.ndarray:
    return np.asarray(meshes[:, these].mean(1, np.float32) - meshes[:, those].mean(1, np.float32))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _head_axes(meshes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Unit vectors [n, 3] across the face and down it."""
    across = _unit(_between(meshes, _LEFT_SIDE, _RIGHT_SIDE))
    down = _between(meshes, _LOWER_MIDLINE, _UPPER_MIDLINE)
    return across, _unit(down - across * (down * across).sum(1, keepdims=True))


def head_pose(meshes: np.ndarray) -> np.ndarray:
    """[n, 3]: yaw, pitch and roll in degrees."""
    across, down = _head_axes(meshes)
    forward = np.cross(down, across)  # depth grows away from the camera
    yaw = np.arctan2(forward[:, 0], -forward[:, 2])
    pitch = np.arcsin(np.clip(-forward[:, 1], -1, 1))
    roll = np.arctan2(across[:, 1], across[:, 0])
    # The midline's lean turns with the head, so a rolled head shows part of it as yaw.
    lean = MIDLINE_PITCH_DEGREES * np.stack([np.sin(roll), np.cos(roll), 0 * roll], axis=1)
    return np.asarray(np.degrees(np.stack([yaw, pitch, roll], axis=1)) - lean, np.float32)


def face_features(meshes: np.ndarray) -> np.ndarray:
    """[n, len(Feature)], unchanged by where the head is and how it is turned."""
    axes = _head_axes(meshes)
    eye_span = np.linalg.norm(_between(meshes, [263], [33]), axis=1)
    columns = [
        (_between(meshes, these, those) * axes[axis]).sum(1) / eye_span
        for these, those, axis in (_FEATURES[feature] for feature in Feature)
    ]
    return np.stack(columns, axis=1)
