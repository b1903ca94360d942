"""When the learner's hands move or keep still, and when one rests on their face."""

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
from oracy_inference.schema.report import Event, EventKind, Lane, Measure, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.picture.clarity import too_dark
from oracy_inference.scoring.picture.learner import Learner, where_known
from oracy_inference.scoring.timeline import lane

HANDS_SEEN_SHARE = 0.3  # of the time that the face is in view

MOVE_TICKS = TICKS_PER_SECOND // 2
MOVE_DISTANCE = 0.3  # face sizes in MOVE_TICKS, about 11 cm a second
GESTURE_SECONDS = 0.6
GESTURE_GAP_SECONDS = 0.4
EACH_HAND_SHARE = 0.4  # of a gesture with two hands
STILL_SECONDS = 15.0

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


def _gestures(learner: Learner, moving: np.ndarray) -> list[Event]:
    """`moving` is [2, ticks]."""
    events = []
    either = moving[0] | moving[1]
    spans = learner.spans(either, shortest=GESTURE_SECONDS, bridge=GESTURE_GAP_SECONDS)
    for span in spans:
        are_both = moving[:, learner.ticks_in(span)].mean(axis=1).min() >= EACH_HAND_SHARE
        events.append(Event(span.start, span.end, EventKind.GESTURE, {"hands": 1 + int(are_both)}))
    return events


def _still(learner: Learner, resting: np.ndarray, busy: np.ndarray) -> list[Event]:
    """Both wrists must be in view, or the other hand may be gesturing outside the picture."""
    in_view = (learner.body.visibility[:, WRISTS] > MIN_VISIBILITY).all(axis=1)
    still = resting & in_view & ~within(busy, TICKS_PER_SECOND)
    return learner.events(EventKind.HANDS_STILL, still, shortest=STILL_SECONDS, bridge=1)


def gesture_findings(learner: Learner) -> Speaker:
    left, right = learner.hands
    found = (left.quality > 0) | (right.quality > 0)
    touching = _on_face(learner, left) | _on_face(learner, right)
    on_face = learner.events(EventKind.HAND_ON_FACE, touching, shortest=ON_FACE_SECONDS)
    moving = np.array([_moving(learner, left, WRISTS[0]), _moving(learner, right, WRISTS[1])])
    moving &= ~within(learner.during(on_face), TICKS_PER_SECOND)
    gestures = _gestures(learner, moving)
    # "No gestures" is only true of hands that could be watched.
    watched = found & ~too_dark(learner)
    enough = max(HANDS_SEEN_SHARE * (learner.face.quality > 0).sum(), TICKS_PER_SECOND)
    if not gestures and watched.sum() < enough:
        return Speaker(events=on_face, not_measured={Topic.GESTURES: HANDS_NOT_SEEN})
    gesturing = learner.during(gestures)
    return Speaker(
        measures={Measure.GESTURE_COUNT: len(gestures)},
        events=[*gestures, *on_face, *_still(learner, watched, moving.any(axis=0) | touching)],
        timeline={
            Lane.GESTURE: lane(learner.time, where_known(gesturing, found | gesturing), learner.end)
        },
    )
