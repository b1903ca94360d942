"""What shapes the feedback, beside the recording itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from oracy_inference.feedback.templates import FeedbackTemplate
from oracy_inference.schema.report import Speaker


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


@dataclass(frozen=True)
class Guidance:
    templates: Sequence[FeedbackTemplate] | None = None  # None for the shipped ones
    left_out: frozenset[LeftOut] = frozenset()
    last: Speaker | None = None  # the learner's latest report on the same kind of task


USUAL = Guidance()
