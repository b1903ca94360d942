"""Chooses the frame that shows a moment, from the tracks alone.

Each tick gathers flaws. A flaw of 1 is about as much as a viewer would notice.
"""

from bisect import bisect_left, bisect_right

import numpy as np

from oracy_inference.schema.evidence import Choice, ChoiceRequest, FacePlace, Subject
from oracy_inference.schema.picture_tracks import MIN_VISIBILITY, SHOULDERS, Feature, PictureTracks
from oracy_inference.schema.report import Landmarks
from oracy_inference.scoring.picture.gaze import follow_gaze
from oracy_inference.scoring.picture.learner import (
    TICK_SECONDS,
    Learner,
    follow_learner,
    running_median,
)

AS_GOOD = 1.0  # among frames this close to the best, the cheapest to decode is taken
WRONG_PRESENCE, NO_SHOULDERS, NO_HAND, AT_EDGE = 100.0, 10.0, 4.0, 1.5
EDGE_SECONDS = 0.25
BLINK_TICKS = 25  # lids that stay down for half of these are not blinking

# The change that makes a flaw of 1.
BRIGHTNESS = 0.05
HEAD_DEGREES, GAZE_DEGREES = 20.0, 10.0
LIDS = 0.04  # eye widths
PLACE, HAND_HEIGHT = 0.4, 0.4  # face sizes
OPEN_MOUTH = 0.08
EXPRESSION = {Feature.MOUTH_WIDTH: 0.08, Feature.INNER_BROW_HEIGHT: 0.04}


def choose_frames(request: ChoiceRequest) -> list[Choice | None]:
    """None for a subject that has no picture."""
    chooser = _Chooser(request.picture, request.duration)
    return [chooser.choose(subject) for subject in request.subjects]


class _Chooser:
    def __init__(self, picture: list[PictureTracks], duration: float) -> None:
        self._learner = learner = follow_learner(picture, duration)
        looks = [person.hands[0].time for segment in picture for person in segment.people]
        self._hands_looked_for = np.isin(learner.time, np.concatenate([[], *looks]))
        keyframes = sorted(time for segment in picture for time in segment.keyframes)
        self._gaze = follow_gaze(learner) if learner.eyes.quality.any() else None
        self._usual_lids = running_median(learner.eyes.opening, BLINK_TICKS)
        starts = np.array([-TICK_SECONDS, *keyframes])
        latest = starts[np.searchsorted(starts, learner.time, side="right") - 1]
        self._ticks_to_decode = (learner.time - latest) // TICK_SECONDS

    def choose(self, subject: Subject) -> Choice | None:
        time = self._learner.time
        # A subject that is shorter than a tick still has the one on show when it starts.
        first, after = bisect_left(time, subject.start), bisect_right(time, subject.end)
        rows = np.arange(first if first < after else max(first - 1, 0), after)
        rows = rows[time[rows] > subject.start - TICK_SECONDS]
        if not rows.size:
            return None
        margin = np.minimum(time[rows] - subject.start, subject.end - time[rows])
        flaws = self._flaws(rows, subject.landmarks) + AT_EDGE * (margin < EDGE_SECONDS)
        cost = np.where(flaws <= flaws.min() + AS_GOOD, self._ticks_to_decode[rows], np.inf)
        return self._describe(rows[np.lexsort((flaws, cost))[0]])

    def _flaws(self, rows: np.ndarray, landmarks: Landmarks) -> np.ndarray:
        learner = self._learner
        face, lids = learner.face.take(rows), learner.eyes.opening[rows]
        seen, mouth = face.quality > 0, face.features[:, Feature.MOUTH_OPENING]
        shows_absence = landmarks == Landmarks.FRAMING and seen.mean() < 0.5
        flaws = [
            WRONG_PRESENCE * (seen == shows_absence),
            _unusual(learner.scene.brightness[rows]) / BRIGHTNESS,
            _unusual(face.head) / HEAD_DEGREES,
            _unusual(face.centre) / face.size / PLACE,
            (np.fmax(self._usual_lids[rows], _median(lids)) - lids).clip(0) / LIDS,
            (mouth - _median(mouth)).clip(0) / OPEN_MOUTH,
        ]
        match landmarks:
            case Landmarks.EYES:
                flaws += [_unusual(learner.eyes.gaze[rows]) / GAZE_DEGREES, _unusual(lids) / LIDS]
            case Landmarks.FACE | Landmarks.MOUTH:
                flaws += [_unusual(face.features[:, at]) / unit for at, unit in EXPRESSION.items()]
            case Landmarks.SHOULDERS:
                visible = learner.body.visibility[rows][:, SHOULDERS] > MIN_VISIBILITY
                flaws.append(NO_SHOULDERS * ~visible.all(axis=1))
            case Landmarks.HANDS:
                # Between two looks, a moving hand may be anywhere.
                flaws += [*_hand_flaws(learner, rows), NO_HAND * ~self._hands_looked_for[rows]]
        return np.asarray(np.nansum(flaws, axis=0))

    def _describe(self, row: int) -> Choice:
        face, gaze = self._learner.face, self._gaze
        choice = Choice(float(self._learner.time[row]))
        if face.quality[row] > 0:
            x, y = face.centre[row].tolist()
            choice.face = FacePlace((x, y), float(face.size[row]), float(face.head[row, 2]))
            if gaze and gaze.away[row]:
                choice.gaze = float(gaze.angles[row, 0]), float(gaze.angles[row, 1])
        return choice


def _hand_flaws(learner: Learner, rows: np.ndarray) -> list[np.ndarray]:
    """Best with both hands in view, and as high as they come."""
    missing = [hand.quality[rows] == 0 for hand in learner.hands]
    left, right = (hand.points[rows, :, 1].mean(axis=1) for hand in learner.hands)
    drop = (np.fmin(left, right) - learner.face.centre[rows, 1]) / learner.face.size[rows]
    lower = np.fmin((drop - np.fmin.reduce(drop)) / HAND_HEIGHT, NO_HAND)
    return [NO_HAND * np.all(missing, axis=0), np.mean(missing, axis=0), lower]


def _median(values: np.ndarray) -> np.ndarray:
    """Over the known rows, or NaN."""
    known = values[~np.isnan(values.reshape(len(values), -1)).any(axis=1)]
    return np.asarray(np.median(known, axis=0) if len(known) else values[0])


def _unusual(values: np.ndarray) -> np.ndarray:
    """How far each row is from what the moment mostly shows."""
    return np.asarray(np.linalg.norm((values - _median(values)).reshape(len(values), -1), axis=1))
