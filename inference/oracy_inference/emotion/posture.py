"""The six keypoints as the pose network reads them.

They are measured from the neck, along the shoulders and in face sizes. A camera that shakes, turns
or comes nearer therefore changes nothing.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from oracy_inference.emotion.skeleton import Keypoint, six_keypoints
from oracy_inference.schema.picture_tracks import MIN_VISIBILITY
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS
from oracy_inference.scoring.picture.learner import TICK_SECONDS, Learner, running_median
from oracy_inference.scoring.picture.posture import MIN_SHOULDER_WIDTH
from oracy_inference.scoring.timeline import step_count

ROWS_PER_STEP = 2  # the rate of the body's track
ROW_SECONDS = TIMELINE_STEP_SECONDS / ROWS_PER_STEP
NOSE_REACH = 0.55  # face sizes from the point that the head turns about
HELD_ROWS = 17
UPRIGHT_PERCENTILE = 80
BOW_UNIT_DEGREES = 60.0

SHOULDER_POINTS = [Keypoint.LEFT_SHOULDER, Keypoint.RIGHT_SHOULDER]


class Input(IntEnum):
    """What each keypoint brings to the network."""

    ACROSS = 0  # from where it is when the person sits upright
    DOWN = 1
    SPEED_ACROSS = 2  # since the last row, whichever way
    SPEED_DOWN = 3
    BOW = 4  # of the head alone
    SEEN = 5


@dataclass(frozen=True)
class Stance:
    """One row each `ROW_SECONDS` from zero. NaN where unseen."""

    points: np.ndarray  # [rows, 6, 2]: across and down
    pitch: np.ndarray  # [rows]


def posture_input(learner: Learner) -> tuple[np.ndarray, np.ndarray]:
    """The sequence [rows, 6, len(Input)], and its quality [steps], which is 0 where unseen."""
    stance, quality = follow_stance(learner)
    return as_sequence(stance), quality.reshape(-1, ROWS_PER_STEP).mean(axis=1)


def follow_stance(learner: Learner) -> tuple[Stance, np.ndarray]:
    """With the quality of each row. Nothing is seen without both shoulders."""
    time = np.arange(step_count(learner.end) * ROWS_PER_STEP) * ROW_SECONDS
    body, face = learner.body.at(time, TICK_SECONDS), learner.face.at(time, TICK_SECONDS)
    x, y, confidence = np.moveaxis(six_keypoints(body.points, body.visibility), -1, 0)
    yaw, pitch, _ = np.radians(face.head).T
    size = running_median(face.size, 3)  # an open jaw lengthens the face
    places = x + 1j * y  # as complex numbers, which one product turns
    places = (places - places[:, [Keypoint.NECK]]) * (1 / size[:, np.newaxis])
    # Nodding and looking round move the nose, but not the head.
    places[:, Keypoint.HEAD] -= NOSE_REACH * (np.sin(yaw) - 1j * np.sin(pitch))
    shoulders = places[:, Keypoint.LEFT_SHOULDER] - places[:, Keypoint.RIGHT_SHOULDER]
    places *= np.exp(-1j * np.angle(shoulders))[:, np.newaxis]

    quality = confidence[:, SHOULDER_POINTS].min(axis=1)
    seen = (quality > MIN_VISIBILITY) & (shoulders.real > MIN_SHOULDER_WIDTH)
    points = np.stack([places.real, places.imag], axis=-1)
    points[~(seen[:, np.newaxis] & (confidence > MIN_VISIBILITY))] = np.nan
    stance = Stance(points, np.where(seen, face.head[:, 1], np.nan))
    return stance, np.where(seen, quality, 0).astype(np.float32)


def from_upright(stance: Stance) -> Stance:
    """Against the person's own pose while they hold their head highest."""
    height = running_median(-stance.points[:, Keypoint.HEAD, 1], HELD_ROWS)
    if np.isnan(height).all():
        return stance
    upright = height >= np.nanpercentile(height, UPRIGHT_PERCENTILE)
    held = stance.points[upright]
    points = np.nansum(held, axis=0) / np.maximum((~np.isnan(held)).sum(axis=0), 1)
    points[np.isnan(held).all(axis=0)] = np.nan
    return Stance(stance.points - points, stance.pitch - np.median(stance.pitch[upright]))


def speeds(stance: Stance) -> np.ndarray:
    """[rows, 6, 2], in face sizes a second."""
    return np.asarray(np.abs(np.diff(stance.points, axis=0, prepend=np.nan)) / ROW_SECONDS)


def as_sequence(stance: Stance) -> np.ndarray:
    change = from_upright(stance)
    sequence = np.zeros((*stance.points.shape[:2], len(Input)), np.float32)
    sequence[..., [Input.ACROSS, Input.DOWN]] = change.points
    sequence[..., [Input.SPEED_ACROSS, Input.SPEED_DOWN]] = speeds(stance)
    sequence[:, Keypoint.HEAD, Input.BOW] = -change.pitch / BOW_UNIT_DEGREES
    sequence[..., Input.SEEN] = ~np.isnan(stance.points[..., 0])
    # The limit keeps a keypoint that jumps to someone else from outweighing its neighbours.
    return np.asarray(np.nan_to_num(sequence).clip(-1, 1))
