"""What the `emotion` and `transitions` endpoints take and give."""

import numpy as np
from msgspec import Struct

from oracy_inference.schema.report import Channel, Moment, State, Topic, Transition
from oracy_inference.schema.tracks import RecordingTracks

EARLIER_RECORDINGS = 10


class Neutral(Struct):
    """The mean of one channel's outputs while the person seemed neutral, and for how long."""

    mean: list[float]
    seconds: float


class Baseline(Struct):
    """What one recording showed of a person at rest. It means nothing to another `model`."""

    model: str
    channels: dict[Channel, Neutral]


class Curve(Struct):
    """The fused reading, one row for each `TIMELINE_STEP_SECONDS` from zero. NaN where unknown."""

    probabilities: np.ndarray  # [n, classes]; the first class is neutral
    face: np.ndarray  # [n, FACE_EMOTIONS]: logits against the person's baseline
    voice: np.ndarray  # [n, VOICE_EMOTIONS]: the same


class Estimate(Struct):
    """All that is inferred about one speaker, kept apart from what is observed."""

    states: list[State] = []
    transitions: list[Transition] = []
    pulse_bpm: float | None = None
    feedback: list[Moment] = []
    not_measured: dict[Topic, str] = {}
    models: dict[str, str] = {}


class EmotionRequest(Struct):
    tracks: RecordingTracks  # with their cues
    earlier: list[Baseline] = []  # of the person's latest `EARLIER_RECORDINGS`, newest first


class EmotionAnswer(Struct):
    estimate: Estimate  # without transitions
    baseline: Baseline
    curve: Curve


class TransitionsRequest(Struct):
    tracks: RecordingTracks  # with their cues, and without the picture
    curve: Curve
    states: list[State]
