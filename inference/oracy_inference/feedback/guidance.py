"""What shapes the feedback, beside the recording itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from oracy_inference.feedback.templates import FeedbackTemplate, shipped_templates
from oracy_inference.schema.report import Speaker, Topic


class LeftOut(StrEnum):
    """What an accommodation keeps out of a learner's feedback."""

    FLUENCY = auto()  # pace, pauses, fillers and repeats
    PRONUNCIATION = auto()
    VOICE = auto()  # loudness and tune
    FACE = auto()
    GAZE = auto()
    POSTURE = auto()
    GESTURES = auto()
    CAMERA = auto()  # all that is seen


SEEN_TOPICS = {Topic.FACE, Topic.GAZE, Topic.POSTURE, Topic.GESTURES}
TOPICS_LEFT_OUT = {
    LeftOut.FLUENCY: {Topic.PACE, Topic.PAUSES, Topic.FILLERS},
    LeftOut.PRONUNCIATION: {Topic.PRONUNCIATION},
    LeftOut.VOICE: {Topic.VOICE},
    LeftOut.FACE: {Topic.FACE},
    LeftOut.GAZE: {Topic.GAZE},
    LeftOut.POSTURE: {Topic.POSTURE},
    LeftOut.GESTURES: {Topic.GESTURES},
    LeftOut.CAMERA: SEEN_TOPICS,
}


@dataclass(frozen=True)
class Guidance:
    templates: Sequence[FeedbackTemplate] | None = None  # None for the shipped ones
    left_out: frozenset[LeftOut] = frozenset()
    last: Speaker | None = None  # the learner's latest report on the same kind of task

    @property
    def library(self) -> Sequence[FeedbackTemplate]:
        return shipped_templates() if self.templates is None else self.templates

    @property
    def hidden_topics(self) -> set[Topic]:
        """An estimate would read a stammer or a still face as a feeling, so it goes too."""
        hidden = {topic for each in self.left_out for topic in TOPICS_LEFT_OUT[each]}
        return hidden | {Topic.EMOTION} if hidden else hidden


USUAL = Guidance()
