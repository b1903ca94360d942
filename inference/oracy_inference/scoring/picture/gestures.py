"""When the learner's hands move, and when one rests on their face."""

import numpy as np

from oracy_inference.rows import within
from oracy_inference.schema.picture_tracks import (
    MIN_VISIBILITY,
    SHOULDERS,
    TICKS_PER_SECOND,
    WRISTS,
    HandTrack,
    Joint,
)
from oracy_inference.schema.report import EventKind, Lane, Measure, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.picture.clarity import too_dark
from oracy_inference.scoring.picture.learner import Learner, where_known
from oracy_inference.scoring.timeline import lane

HANDS_SEEN_SHARE = 0.3  # of the time that the face is in view

MOVE_TICKS = TICKS_PER_SECOND // 2
MOVE_DISTANCE = 0.3  # face sizes in MOVE_TICKS, about 11 cm a second
GESTURE_SECONDS = 0.6
GESTURE_GAP_SECONDS = 0.4

ON_FACE_SHARE = 0.4  # of the hand's points
ON_FACE_SECONDS = 3.0

HANDS_NOT_SEEN = gettext_noop("We could not see your hands for long enough.")


def _ends(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The values at the start and at the end of the `MOVE_TICKS` around each tick."""
    ticks = np.arange(len(values))
    before, after = (
        values.take(ticks + step * MOVE_TICKS // 2, 0, mode="clip") for step in (-1, 1)
    )
    return before, after


def _travel(points: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.norm(np.subtract(*_ends(points)), axis=1))


def _moving(learner: Learner, hand: HandTrack, wrist: Joint) -> np.ndarray:
    body = learner.body
    # The body network guesses at hidden wrists, so one counts only near a hand that was found.
    found = hand.quality > 0
    visible = body.visibility[:, wrist] > MIN_VISIBILITY
    seen = found | (visible & within(found, TICKS_PER_SECOND))
    place = body.points[:, wrist]
    # It must move against the shoulders too, or walking and a shaky camera would count.
    travel = np.minimum(_travel(place), _travel(place - body.points[:, SHOULDERS].mean(axis=1)))
    # One end is enough: before a webcam, most gestures rise from below the picture.
    return np.asarray((travel > MOVE_DISTANCE * learner.face.size) & np.logical_or(*_ends(seen)))


def _on_face(learner: Learner, hand: HandTrack) -> np.ndarray:
    box = learner.face.box[:, None]
    inside = ((hand.points > box[..., :2]) & (hand.points < box[..., 2:])).all(axis=2)
    return np.asarray(inside.mean(axis=1) > ON_FACE_SHARE)


def gesture_findings(learner: Learner) -> Speaker:
    left, right = learner.hands
    found = (left.quality > 0) | (right.quality > 0)
    touching = _on_face(learner, left) | _on_face(learner, right)
    on_face = learner.events(EventKind.HAND_ON_FACE, touching, shortest=ON_FACE_SECONDS)
    moving = _moving(learner, left, WRISTS[0]) | _moving(learner, right, WRISTS[1])
    moving &= ~within(learner.during(on_face), TICKS_PER_SECOND)
    gestures = learner.events(
        EventKind.GESTURE, moving, shortest=GESTURE_SECONDS, bridge=GESTURE_GAP_SECONDS
    )
    # "No gestures" is only true of hands that could be watched.
    watched = found & ~too_dark(learner)
    enough = max(HANDS_SEEN_SHARE * (learner.face.quality > 0).sum(), TICKS_PER_SECOND)
    if not gestures and watched.sum() < enough:
        return Speaker(events=on_face, not_measured={Topic.GESTURES: HANDS_NOT_SEEN})
    gesturing = learner.during(gestures)
    return Speaker(
        measures={Measure.GESTURE_COUNT: len(gestures)},
        events=[*gestures, *on_face],
        timeline={
            Lane.GESTURE: lane(learner.time, where_known(gesturing, found | gesturing), learner.end)
        },
    )
