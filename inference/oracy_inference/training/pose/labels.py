"""Programmatic labels: formulas on the keypoints. No person judged any of them."""

import numpy as np

from oracy_inference.emotion.posture import HELD_ROWS, ROWS_PER_STEP, Stance, from_upright, speeds
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.emotion.strength import ramp
from oracy_inference.scoring.picture.learner import running_median

SUNKEN_HEAD = (0.11, 0.2)  # face sizes nearer to the shoulders than when upright
READING_BOW_DEGREES = (10.0, 18.0)
RESTLESS_SPEED = (0.3, 0.5)  # face sizes a second
RESTLESS_ROWS = 21


def posture_labels(stance: Stance) -> np.ndarray:
    """[steps, len(PostureCue)] from 0 to 1. What is unseen is 0."""
    change = from_upright(stance)
    sunk = running_median(change.points[:, Keypoint.HEAD, 1], HELD_ROWS)
    bow = running_median(-change.pitch, HELD_ROWS)
    slump = ramp(sunk, *SUNKEN_HEAD) * (1 - ramp(bow, *READING_BOW_DEGREES))
    # Sideways only, since speakers nod. The median passes over a gesture or a change of seat.
    head, shoulder = speeds(stance)[:, [Keypoint.HEAD, Keypoint.LEFT_SHOULDER], 0].T
    fidgeting = ramp(running_median(np.hypot(head, shoulder), RESTLESS_ROWS), *RESTLESS_SPEED)
    rows = np.nan_to_num(np.stack([slump, fidgeting], axis=1))
    return np.asarray(rows.reshape(-1, ROWS_PER_STEP, 2).mean(axis=1), np.float32)
