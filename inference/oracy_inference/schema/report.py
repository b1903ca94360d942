"""The report, the same in the CLI and the API. Times are seconds; `docs/report.md` has the rest."""

from bisect import bisect_left
from enum import StrEnum, auto
from typing import Literal

from msgspec import Struct

REPORT_SCHEMA = 1
TIMELINE_STEP_SECONDS = 0.5
FLOWING_WORDS_PER_MINUTE = (90, 200)

MomentKind = Literal["strength", "next_step", "notice"]


class Topic(StrEnum):
    """What a moment is about, or what could not be measured."""

    SPEECH = auto()
    PACE = auto()
    PAUSES = auto()
    VOICE = auto()
    FACE = auto()
    GAZE = auto()
    POSTURE = auto()
    GESTURES = auto()
    RECORDING = auto()
    SCORES = auto()
    EMOTION = auto()
    PULSE = auto()


class Measure(StrEnum):
    """One number for the whole recording. Shares run from 0 to 1."""

    WORD_COUNT = auto()
    SPEAKING_SECONDS = auto()
    WORDS_PER_MINUTE = auto()
    LONG_PAUSE_COUNT = auto()
    LONGEST_PAUSE_SECONDS = auto()
    PITCH_RANGE_SEMITONES = auto()
    SPEECH_LEVEL_DB = auto()
    SIGNAL_TO_NOISE_DB = auto()
    CAMERA_SHARE = auto()
    BLINKS_PER_MINUTE = auto()
    UPRIGHT_SHARE = auto()
    GESTURE_COUNT = auto()
    CLEAR_PICTURE_SHARE = auto()


class EventKind(StrEnum):
    """Something observed over a stretch of time."""

    LONG_PAUSE = auto()
    LATE_START = auto()
    FAST_SPEECH = auto()
    SLOW_SPEECH = auto()
    FLOWING_SPEECH = auto()
    TALK = auto()
    FLAT_VOICE = auto()
    LIVELY_VOICE = auto()
    QUIET_VOICE = auto()
    NOISY_SOUND = auto()
    CLIPPED_SOUND = auto()
    SOUND_LOST = auto()
    NO_SOUND = auto()
    NO_SPEECH = auto()
    OTHER_LANGUAGE = auto()
    UNSURE_WORDS = auto()
    LOOKING_AT_CAMERA = auto()
    LOOKING_AWAY = auto()
    LOOKING_DOWN = auto()
    EYES_CLOSED = auto()
    UPRIGHT = auto()
    LEANING = auto()
    SWAYING = auto()
    GESTURE = auto()
    HAND_ON_FACE = auto()
    OUT_OF_FRAME = auto()
    TOO_FAR = auto()
    TOO_DARK = auto()
    BLURRY = auto()
    SIDEWAYS = auto()


class Lane(StrEnum):
    """A line of the timeline: one value, or None, for each `TIMELINE_STEP_SECONDS` from zero."""

    PACE = auto()  # words a minute
    LOUDNESS = auto()  # dB relative to full scale
    PITCH = auto()  # hertz
    CAMERA = auto()  # share of the step spent looking at the camera
    UPRIGHT = auto()  # share of the step spent upright
    GESTURE = auto()  # share of the step spent gesturing


class Span(Struct):
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Word(Span):
    text: str
    probability: float


def starting_in(words: list[Word], span: Span) -> slice:
    """Which of `words`, in time order, start within `span`."""
    first, after = (
        bisect_left(words, time, key=lambda word: word.start) for time in (span.start, span.end)
    )
    return slice(first, after)


class Event(Span):
    kind: EventKind
    values: dict[str, float] = {}


class Moment(Span):
    template: str
    kind: MomentKind
    topic: Topic
    title: str
    text: str


class State(Span):
    state: Literal["confidence", "nervousness", "focus", "fatigue", "neutral"]
    probability: float


class Transition(Struct):
    time: float


class Speaker(Struct):
    """A value that was not measured is absent, and `not_measured` says why."""

    coverage: dict[str, float] = {}
    turns: list[Span] = []
    words: list[Word] = []
    pauses: list[Span] = []
    measures: dict[Measure, float] = {}
    events: list[Event] = []
    timeline: dict[Lane, list[float | None]] = {}
    scores: dict[str, float] = {}
    states: list[State] = []
    transitions: list[Transition] = []
    pulse_bpm: float | None = None
    feedback: list[Moment] = []
    not_measured: dict[Topic, str] = {}


class Report(Struct, kw_only=True):
    schema: int = REPORT_SCHEMA
    duration: float
    has_picture: bool
    has_sound: bool
    read_aloud_text: str | None = None
    timeline_step: float = TIMELINE_STEP_SECONDS
    models: dict[str, str]
    speakers: list[Speaker]
