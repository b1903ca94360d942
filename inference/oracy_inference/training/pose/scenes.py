"""Alters real frames, so that a cue is there or only seems to be."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from oracy_inference.schema.picture_tracks import SHOULDERS
from oracy_inference.scoring.picture.learner import Learner


def with_moved_head(
    frames: Sequence[np.ndarray], learner: Learner, shifts: np.ndarray
) -> Iterator[np.ndarray]:
    """`shifts` [frames, 2] are in face sizes. The neck stretches, and the shoulders stay."""
    height, width, _ = frames[0].shape
    size = np.nanmedian(learner.face.size) * max(width, height)
    chin = np.nanmedian(learner.face.box[:, 3]) * max(width, height)
    shoulders = np.nanmedian(learner.body.points[:, SHOULDERS, 1]) * max(width, height)
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    for frame, (across, down) in zip(frames, shifts * size, strict=True):
        top = chin + down
        pull = np.interp(y[:, :1], [top, max(shoulders, top + 0.1 * size)], [1, 0])
        origins = (x - across * pull).astype(np.float32), (y - down * pull).astype(np.float32)
        yield cv2.remap(frame, *origins, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def with_shaky_camera(frames: Sequence[np.ndarray], time: np.ndarray) -> Iterator[np.ndarray]:
    """Held in the hand, and tipped up halfway through."""
    height, width, _ = frames[0].shape
    for frame, now in zip(frames, time, strict=True):
        turn, zoom = 3 * np.sin(4.1 * now), 1 + 0.03 * np.sin(2.3 * now)
        view = cv2.getRotationMatrix2D((width / 2, height / 2), turn, zoom).astype(float)
        tip = 0.08 * (now > time[-1] / 2)
        view[:, 2] += 0.04 * width * np.sin(5.3 * now), height * (0.02 * np.sin(7 * now) + tip)
        yield cv2.warpAffine(frame, view, (width, height), borderMode=cv2.BORDER_REPLICATE)
