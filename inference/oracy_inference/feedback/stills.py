"""Gives each chosen moment its still. The workers and the CLI share this.

A fault in any of it costs only the stills.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from oracy_inference.feedback.placing import merged
from oracy_inference.media.snapshots import take_snapshots
from oracy_inference.schema.estimate import EmotionRequest, Estimate
from oracy_inference.schema.evidence import (
    Choice,
    ChoiceRequest,
    Explanation,
    ExplanationRequest,
    StillRequest,
    Subject,
)
from oracy_inference.schema.report import Evidence, Landmarks, Moment, Report, State, Still

logger = logging.getLogger(__name__)

NEIGHBOUR_SECONDS = (-1 / 3, -1 / 6, 1 / 6, 1 / 3)
# A picture is shrunk until the face has about this many pixels, within these limits.
FACE_PIXELS = 256
SMALLEST_SIDE_PIXELS, LARGEST_SIDE_PIXELS = 720, 1920

LANDMARKS_OF = {
    Evidence.EXPRESSION: Landmarks.FACE,
    Evidence.VOICE: Landmarks.MOUTH,
    Evidence.YAWNS: Landmarks.MOUTH,
    Evidence.EYE_CLOSURE: Landmarks.EYES,
    Evidence.GAZE: Landmarks.EYES,
    Evidence.SLUMP: Landmarks.SHOULDERS,
    Evidence.FIDGETING: Landmarks.SHOULDERS,
}


class EvidenceEndpoints(Protocol):
    def explain(self, request: ExplanationRequest) -> list[Explanation]: ...

    def choose_frames(self, request: ChoiceRequest) -> list[Choice | None]: ...

    def draw_stills(self, requests: list[StillRequest]) -> list[Still]: ...


@dataclass(frozen=True)
class _Plan:
    moment: Moment
    subject: Subject
    explanation: Explanation | None = None

    def neighbours(self, choice: Choice) -> list[float]:
        needs_them = self.explanation and self.explanation.expression
        return [choice.time + offset for offset in NEIGHBOUR_SECONDS] if needs_them else []


@dataclass(frozen=True)
class StillMaker:
    """`original` opens the recording's file, and `outages` are the errors worth waiting out."""

    endpoints: EvidenceEndpoints
    original: Callable[[], AbstractContextManager[Path]]
    pool: Executor
    outages: tuple[type[Exception], ...] = ()

    def add_stills(
        self, recording: EmotionRequest, report: Report, estimate: Estimate
    ) -> tuple[Report, Estimate]:
        """Each still goes where its moment is, so that what is inferred stays in the estimate."""
        (speaker,) = report.speakers
        if not (recording.tracks.picture and (speaker.feedback or estimate.feedback)):
            return report, estimate
        # An inferred moment may cut an observed one short, and the frame must be in what is left.
        ends = {m.key: m.end for m in merged(speaker.feedback, estimate.feedback, report.duration)}
        moments = [
            replace(moment, end=ends.get(moment.key, moment.end))
            for moment in (*estimate.feedback, *speaker.feedback)  # the slowest first
        ]
        try:
            stills = self._stills(recording, self._plans(recording, moments, estimate.states))
        except self.outages:
            raise
        except Exception:
            logger.exception("The moments' stills could not be made.")
            return report, estimate

        def shown(moments: list[Moment]) -> list[Moment]:
            return [replace(moment, still=stills.get(moment.key)) for moment in moments]

        return (
            replace(report, speakers=[replace(speaker, feedback=shown(speaker.feedback))]),
            replace(estimate, feedback=shown(estimate.feedback)),
        )

    def _plans(
        self, recording: EmotionRequest, moments: Sequence[Moment], states: Sequence[State]
    ) -> list[_Plan]:
        stretches = {m.key: stretch for m in moments if (stretch := _stretch_under(m, states))}
        request = ExplanationRequest(recording, list(stretches.values()))
        answers = self.endpoints.explain(request) if stretches else []
        explanations = dict(zip(stretches, answers, strict=True))
        return [
            _explained(moment, stretches[moment.key], explanations[moment.key])
            if moment.key in stretches
            else _Plan(moment, Subject(moment.start, moment.end, moment.landmarks))
            for moment in moments
        ]

    def _stills(self, recording: EmotionRequest, plans: list[_Plan]) -> dict[str, Still]:
        media, picture = recording.tracks.media, recording.tracks.without_cues().picture
        subjects = [plan.subject for plan in plans]
        choices = self.endpoints.choose_frames(ChoiceRequest(picture, media.duration, subjects))
        chosen = [(plan, choice) for plan, choice in zip(plans, choices, strict=True) if choice]
        sides = {
            time: _longest_side(choice)
            for plan, choice in chosen
            for time in (choice.time, *plan.neighbours(choice))
        }
        with self.original() as path:
            snapshots = take_snapshots(path, media, sides, self.pool)
        requests = {
            plan.moment.key: StillRequest(
                plan.subject.landmarks,
                choice,
                snapshots[choice.time],
                plan.explanation,
                [snapshots[time] for time in plan.neighbours(choice) if time in snapshots],
            )
            for plan, choice in chosen
            if choice.time in snapshots
        }
        return dict(zip(requests, self.endpoints.draw_stills(list(requests.values())), strict=True))


def _stretch_under(moment: Moment, states: Sequence[State]) -> State | None:
    """The longest part of the moment that has the state on which it rests."""
    parts = [
        replace(each, start=max(each.start, moment.start), end=min(each.end, moment.end))
        for each in states
        if each.state == moment.state and each.overlaps(moment)
    ]
    return max(parts, key=lambda part: part.seconds, default=None)


def _explained(moment: Moment, stretch: State, explanation: Explanation) -> _Plan:
    """What the state was really read from decides the landmarks, whatever the template expects."""
    fitting = [LANDMARKS_OF[each] for each in stretch.evidence if each in LANDMARKS_OF]
    if explanation.keypoints:
        landmarks = Landmarks.SHOULDERS
    elif explanation.expression:
        landmarks = Landmarks.FACE
    else:
        landmarks = fitting[0] if fitting else moment.landmarks
    return _Plan(moment, Subject(explanation.start, explanation.end, landmarks), explanation)


def _longest_side(choice: Choice) -> int:
    wanted = round(FACE_PIXELS / choice.face.size) if choice.face else 0
    return min(max(wanted, SMALLEST_SIDE_PIXELS), LARGEST_SIDE_PIXELS)
