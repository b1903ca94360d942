"""Where the learner looks, and when their eyes are shut."""

from dataclasses import dataclass

import numpy as np

from oracy_inference.schema.report import EventKind, Lane, Measure, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.picture.action_units import ActionUnit, action_units
from oracy_inference.scoring.picture.learner import (
    TICK_SECONDS,
    Learner,
    running_median,
    share,
    where_known,
)
from oracy_inference.scoring.timeline import lane

# Yaw and pitch in degrees. People look at their screen, which is beside, over or under the lens.
SCREEN_LIMITS = np.array([-10.0, -10.0]), np.array([10.0, 18.0])
CAMERA_CONE = np.array([15.0, 12.0])
CLEARLY_AWAY = 1.25  # cones
AT_CAMERA_SECONDS = 5.0
AWAY_SECONDS = 3.0

CLOSED_STRENGTH = 0.7
CLOSED_SECONDS = 2.0
BLINK_DEPTH = 0.4
LONGEST_BLINK_SECONDS = 0.5
BLINK_RATE_SECONDS = 10.0
NEW_FRAME_SHARE = 0.8  # at a lower frame rate, blinks fall between frames
FRONTAL_DEGREES = 30.0

SHORTEST_SECONDS = 0.5
EYES_NOT_SEEN = gettext_noop("We could not see your eyes for long enough.")


def _blink_count(learner: Learner, closure: np.ndarray) -> int:
    # A blink is a dip below the lids' level just around it, which looking down also lowers.
    dips = closure - running_median(closure, 13) > BLINK_DEPTH
    spans = learner.spans(dips, shortest=0, bridge=0)
    return sum(span.seconds <= LONGEST_BLINK_SECONDS for span in spans)


@dataclass(frozen=True)
class Gaze:
    """One row a tick. The directions take no notice of whether the eyes are open."""

    angles: np.ndarray  # yaw and pitch, with blinks smoothed out
    at_camera: np.ndarray
    away: np.ndarray
    down: np.ndarray  # a part of `away`
    frontal: np.ndarray
    head_is_up: np.ndarray


def follow_gaze(learner: Learner) -> Gaze:
    """The eyes must have been found at least once."""
    angles = np.stack([running_median(each, 9) for each in learner.eyes.gaze.T], axis=1)
    screen = np.clip(np.median(angles[learner.eyes.quality > 0], axis=0), *SCREEN_LIMITS)
    # Anywhere between the lens and the screen counts.
    aim = np.clip(angles, np.minimum(screen, 0), np.maximum(screen, 0))
    sideways, upward = ((angles - aim) / CAMERA_CONE).T
    cones = np.hypot(sideways, upward)
    away = cones > CLEARLY_AWAY
    return Gaze(
        angles,
        at_camera=cones <= 1,
        away=away,
        down=away & (-upward > np.abs(sideways)),
        frontal=(np.abs(learner.face.head[:, :2]) < FRONTAL_DEGREES).all(axis=1),
        # Someone reading from their desk shows the camera only their lids.
        head_is_up=learner.face.head[:, 1] > min(screen[1], 0) - CAMERA_CONE[1],
    )


def gaze_findings(learner: Learner) -> Speaker:
    known = learner.eyes.quality > 0
    if known.sum() * TICK_SECONDS < SHORTEST_SECONDS:
        return Speaker(not_measured={Topic.GAZE: EYES_NOT_SEEN})
    gaze = follow_gaze(learner)
    closure = action_units(learner.face, learner.eyes)[ActionUnit.EYES_CLOSED]
    closure = np.where(gaze.frontal, closure, np.nan)
    shut = (closure > CLOSED_STRENGTH) & gaze.head_is_up
    closed = learner.events(EventKind.EYES_CLOSED, shut, shortest=CLOSED_SECONDS, bridge=0.2)
    is_open = ~learner.during(closed)
    at_camera, away, down = gaze.at_camera & is_open, gaze.away & is_open, gaze.down & is_open

    measures = {Measure.CAMERA_SHARE: share(at_camera, known)}
    eyes_seen = ~np.isnan(closure)
    seconds = eyes_seen.sum() * TICK_SECONDS
    if seconds >= BLINK_RATE_SECONDS and (learner.scene.quality == 1).mean() >= NEW_FRAME_SHARE:
        blinks = _blink_count(learner, closure)
        measures[Measure.BLINKS_PER_MINUTE] = round(float(60 * blinks / seconds), 1)
    return Speaker(
        measures=measures,
        events=[
            *closed,
            *learner.events(EventKind.LOOKING_AT_CAMERA, at_camera, shortest=AT_CAMERA_SECONDS),
            *learner.events(EventKind.LOOKING_AWAY, away & ~down, shortest=AWAY_SECONDS),
            *learner.events(EventKind.LOOKING_DOWN, down, shortest=AWAY_SECONDS),
        ],
        timeline={Lane.CAMERA: lane(learner.time, where_known(at_camera, known), learner.end)},
    )
