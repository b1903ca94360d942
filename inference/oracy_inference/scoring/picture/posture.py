"""Whether the learner sits or stands upright, leans, sways or sinks."""

import numpy as np

from oracy_inference.schema.picture_tracks import MIN_VISIBILITY, SHOULDERS, TICKS_PER_SECOND
from oracy_inference.schema.report import Event, EventKind, Lane, Measure, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.picture.learner import (
    TICK_SECONDS,
    Learner,
    running_median,
    share,
    where_known,
)
from oracy_inference.scoring.timeline import lane

MIN_SHOULDER_WIDTH = 1.2  # face sizes; narrower shoulders are turned, and their slope means little
MIN_SHOULDER_SHARE = 0.2  # of the time that the face is in view

CROOKED_CAMERA_DEGREES = 5.0
LEAN_DEGREES = 10.0
UPRIGHT_SECONDS = 8.0
LEANING_SECONDS = 4.0

SWING_DISTANCE = 0.5  # face sizes
LONGEST_SWING_SECONDS = 2.5
FEWEST_SWINGS = 4

EARLIER_TICKS = 10 * TICKS_PER_SECOND
SUNK_DISTANCE = 0.15  # face sizes; the body network shows about half of a real drop
NEARER_SIZE = 1.15
BOWED_DEGREES = 15.0
SINKING_SECONDS = 5.0

SHOULDERS_NOT_SEEN = gettext_noop("We could not see your shoulders in the picture.")


def _turning_times(time: np.ndarray, position: np.ndarray, distance: float) -> list[float]:
    """When `position` turns round after moving at least `distance`, and then moves as far back."""
    turns: list[float] = []
    direction = 0
    lowest = highest = (position[0], time[0])
    for here in zip(position.tolist(), time.tolist(), strict=True):
        lowest, highest = min(lowest, here), max(highest, here)
        if direction <= 0 and here[0] - lowest[0] > distance:
            turns.append(lowest[1])
            direction, highest = 1, here
        elif direction >= 0 and highest[0] - here[0] > distance:
            turns.append(highest[1])
            direction, lowest = -1, here
    return turns


def _swaying(learner: Learner, known: np.ndarray) -> list[Event]:
    middle = running_median(learner.body.points[:, SHOULDERS, 0].mean(axis=1), 7)
    distance = SWING_DISTANCE * float(np.nanmedian(learner.face.size))
    turns = np.array(_turning_times(learner.time[known], middle[known], distance))
    runs = np.split(turns, np.flatnonzero(np.diff(turns) > LONGEST_SWING_SECONDS) + 1)
    return [
        Event(round(float(run[0]), 2), round(float(run[-1]), 2), EventKind.SWAYING)
        for run in runs
        if len(run) > FEWEST_SWINGS
    ]


def _sinking(learner: Learner, known: np.ndarray, leaning: np.ndarray) -> list[Event]:
    """Against the shoulders, because a camera that is tilted also lowers a face in the picture."""
    face, shoulders = learner.face, learner.body.points[:, SHOULDERS, 1].mean(axis=1)
    neck = running_median(np.where(known, (shoulders - face.centre[:, 1]) / face.size, np.nan), 13)
    pitch, size = running_median(face.head[:, 1], 13), running_median(face.size, 13)
    was_neck, was_pitch, was_size = (
        np.median(each[known][:EARLIER_TICKS]) for each in (neck, pitch, size)
    )
    # Looking down at a page, or leaning any way, shortens the neck in the picture as well.
    is_same_view = (pitch > was_pitch - BOWED_DEGREES) & (size < NEARER_SIZE * was_size)
    sunk = is_same_view & ~leaning & (neck < was_neck - SUNK_DISTANCE)
    return learner.events(EventKind.SINKING, sunk, shortest=SINKING_SECONDS)


def posture_findings(learner: Learner) -> Speaker:
    left, right = (learner.body.points[:, joint] for joint in SHOULDERS)
    across, drop = (left - right).T
    seen = (learner.body.visibility[:, SHOULDERS] > MIN_VISIBILITY).all(axis=1)
    known = seen & (across > MIN_SHOULDER_WIDTH * learner.face.size)
    if known.sum() < max(MIN_SHOULDER_SHARE * (learner.face.quality > 0).sum(), 0.5 / TICK_SECONDS):
        return Speaker(not_measured={Topic.POSTURE: SHOULDERS_NOT_SEEN})
    slope = running_median(np.where(known, np.degrees(np.arctan2(drop, across)), np.nan), 13)
    level = np.clip(np.median(slope[known]), -CROOKED_CAMERA_DEGREES, CROOKED_CAMERA_DEGREES)
    # Level in the picture is upright too, even for someone who leans most of the time.
    leaning = np.minimum(np.abs(slope), np.abs(slope - level)) > LEAN_DEGREES
    sinking = _sinking(learner, known, leaning)
    upright = known & ~leaning & ~learner.during(sinking)
    swaying = _swaying(learner, known)
    steady = upright & ~learner.during(swaying)
    return Speaker(
        measures={Measure.UPRIGHT_SHARE: share(upright, known)},
        events=[
            *learner.events(EventKind.UPRIGHT, steady, shortest=UPRIGHT_SECONDS),
            *learner.events(EventKind.LEANING, leaning, shortest=LEANING_SECONDS),
            *swaying,
            *sinking,
        ],
        timeline={Lane.UPRIGHT: lane(learner.time, where_known(upright, known), learner.end)},
    )
