"""Signs on the face that are found by formula. `docs/models/pose.md` gives the rules in words."""

import numpy as np

from oracy_inference.emotion.strength import ramp, running_share
from oracy_inference.schema.picture_tracks import TICKS_PER_SECOND, Feature
from oracy_inference.schema.report import Evidence
from oracy_inference.scoring.picture.action_units import ActionUnit, action_units
from oracy_inference.scoring.picture.gaze import (
    CAMERA_CONE,
    LONGEST_BLINK_SECONDS,
    Gaze,
    follow_gaze,
)
from oracy_inference.scoring.picture.learner import Learner, running_median, where_known
from oracy_inference.scoring.timeline import lane

# Shut lids read as up to 0.15 eye widths apart on a small or dim face, and narrow eyes as 0.16.
WIDEST_SHUT_OPENING = 0.15
NEVER_OPENED = 0.125
SHUT_SHARE_OF_OPEN = 0.6
WIDE_OPEN_PERCENTILE = 90
SMILE_STRENGTH = 0.5
READING_BOW_DEGREES = 5.0
LONG_CLOSURE_SECONDS = 1.4
DROWSY_TICKS = 15 * TICKS_PER_SECOND + 1
DROWSY_SHARE = (0.1, 0.3)

YAWN_OPENING = 0.2  # of the distance between the eyes' outer corners; speech only touches it
YAWN_SHAPE = 0.38  # height over width; a laugh is wider
YAWN_SECONDS = 2.0

STEADY_TICKS = 3 * TICKS_PER_SECOND + 1
STEADY_DEGREES = 8.0
STEADY_SHARE = (0.5, 0.9)

BRIDGE_SECONDS = 0.2


def face_signs(learner: Learner) -> dict[Evidence, np.ndarray]:
    """Strengths [steps] from 0 to 1, NaN where unseen."""
    closure = yawns = steadiness = np.full(len(learner.time), np.nan)
    if learner.eyes.quality.any():
        gaze = follow_gaze(learner)
        closure, yawns = _eye_closure(learner, gaze), _yawns(learner)
        steadiness = _steadiness(learner, gaze) * (1 - np.nan_to_num(closure))
    signs = {Evidence.EYE_CLOSURE: closure, Evidence.YAWNS: yawns, Evidence.GAZE: steadiness}
    return {
        name: np.array(lane(learner.time, strength, learner.end), np.float32)
        for name, strength in signs.items()
    }


def _eye_closure(learner: Learner, gaze: Gaze) -> np.ndarray:
    opening, pitch = learner.eyes.opening, learner.face.head[:, 1]
    seen = gaze.frontal & gaze.head_is_up & ~np.isnan(opening)
    if not seen.any():
        return np.full(len(seen), np.nan)
    wide_open = np.percentile(opening[seen], WIDE_OPEN_PERCENTILE)
    limit = min(SHUT_SHARE_OF_OPEN * wide_open, WIDEST_SHUT_OPENING)
    if wide_open < NEVER_OPENED:
        limit = WIDEST_SHUT_OPENING
    # A bowed head shows less of open eyes, so its lids must be nearer to each other.
    bow = min(np.median(pitch[seen & (opening >= wide_open)]), 0) - pitch
    limits = limit * (1 - ramp(bow, READING_BOW_DEGREES, CAMERA_CONE[1]) / 2)
    smile = action_units(learner.face, learner.eyes)[ActionUnit.LIP_CORNER_PULLER]
    shut = seen & (opening < limits) & (smile < SMILE_STRENGTH)

    long = learner.spans(shut, shortest=LONG_CLOSURE_SECONDS, bridge=BRIDGE_SECONDS)
    slow = learner.spans(shut, shortest=LONGEST_BLINK_SECONDS + 0.05, bridge=0)
    closed = learner.during(long)
    # One long closure says nothing of the seconds around it. Many slow ones do.
    drowsy = ramp(running_share(learner.during(slow) & ~closed, DROWSY_TICKS), *DROWSY_SHARE)
    return where_known(np.maximum(closed, drowsy), seen | closed)


def _yawns(learner: Learner) -> np.ndarray:
    height, width = learner.face.features[:, [Feature.MOUTH_OPENING, Feature.MOUTH_WIDTH]].T
    wide = (height > YAWN_OPENING) & (height > YAWN_SHAPE * width)
    yawns = learner.spans(wide, shortest=YAWN_SECONDS, bridge=BRIDGE_SECONDS)
    return where_known(learner.during(yawns), learner.face.quality > 0)


def _steadiness(learner: Learner, gaze: Gaze) -> np.ndarray:
    seen = learner.eyes.quality > 0
    wander = np.hypot(*(each - running_median(each, STEADY_TICKS) for each in gaze.angles.T))
    resting = (gaze.at_camera | gaze.down) & (wander < STEADY_DEGREES)
    watched = running_share(np.ones(len(seen)), STEADY_TICKS)
    return where_known(ramp(running_share(resting, STEADY_TICKS) / watched, *STEADY_SHARE), seen)
