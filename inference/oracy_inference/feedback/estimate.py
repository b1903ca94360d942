"""From cues to an estimate, and from that into a report. The workers and the CLI share this.

A `fault` in any of it costs only the estimate: the report is whole without one.
"""

import logging
from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from oracy_inference.feedback.guidance import USUAL, Guidance
from oracy_inference.feedback.moments import inferred_moments
from oracy_inference.feedback.placing import merged
from oracy_inference.feedback.teaching import attributed
from oracy_inference.schema.estimate import (
    Baseline,
    EmotionAnswer,
    EmotionRequest,
    Estimate,
    TransitionsRequest,
)
from oracy_inference.schema.report import Report, Topic, Transition
from oracy_inference.schema.tracks import SegmentTracks
from oracy_inference.schema.translation import gettext_noop

logger = logging.getLogger(__name__)

INFERRED_TOPICS = (Topic.EMOTION, Topic.PULSE)
TURNED_OFF = gettext_noop("Estimates of feelings and pulse are turned off for this recording.")
WENT_WRONG = gettext_noop("Something went wrong on our side, so we made no estimate.")
FAILED = Estimate(not_measured=dict.fromkeys(INFERRED_TOPICS, WENT_WRONG))


class EmotionEndpoints(Protocol):
    def read_emotion(self, request: EmotionRequest) -> EmotionAnswer: ...

    def find_transitions(self, request: TransitionsRequest) -> list[Transition]: ...


def perceive_cues(
    perceive: Callable[..., SegmentTracks], *, with_cues: bool, fault: type[Exception] = Exception
) -> tuple[SegmentTracks, bool]:
    """Also returns whether the tracks have cues: they go without, if only the cues fail."""
    if with_cues:
        try:
            return perceive(with_cues=True), True
        except fault:
            logger.exception("A segment could not be perceived with its cues.")
    return perceive(with_cues=False), False


def make_estimate(
    endpoints: EmotionEndpoints, request: EmotionRequest, *, fault: type[Exception] = Exception
) -> tuple[Estimate, Baseline | None]:
    try:
        answer = endpoints.read_emotion(request)
        sound_only = replace(request.tracks, picture=[])
        transitions = endpoints.find_transitions(
            TransitionsRequest(sound_only, answer.curve, answer.estimate.states)
        )
    except fault:
        logger.exception("Emotion could not be estimated.")
        return FAILED, None
    return replace(answer.estimate, transitions=transitions), answer.baseline


def with_moments(estimate: Estimate, report: Report, guidance: Guidance = USUAL) -> Estimate:
    """`report` has its observed moments already, and these fit around them."""
    return replace(estimate, feedback=inferred_moments(with_estimate(report, estimate), guidance))


def with_estimate(report: Report, estimate: Estimate) -> Report:
    """Comes after scores and feedback, so that it changes no score and no advice."""
    (speaker,) = report.speakers
    observed = {
        topic: why for topic, why in speaker.not_measured.items() if topic not in INFERRED_TOPICS
    }
    speaker = replace(
        speaker,
        states=estimate.states,
        transitions=attributed(estimate.transitions, speaker.teaching_events),
        pulse_bpm=estimate.pulse_bpm,
        feedback=merged(speaker.feedback, estimate.feedback, report.duration),
        not_measured=observed | estimate.not_measured,
    )
    return replace(report, models=report.models | estimate.models, speakers=[speaker])
