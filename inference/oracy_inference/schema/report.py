"""The report, the same in the CLI and the API. Times are seconds; `docs/report.md` has the rest."""

from bisect import bisect_left
from enum import StrEnum, auto
from typing import Literal

from msgspec import Struct

REPORT_SCHEMA = 1
TIMELINE_STEP_SECONDS = 0.5
FLOWING_WORDS_PER_MINUTE = (90, 200)
LONG_PAUSE_SECONDS = 2.0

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
    READING = auto()
    PRONUNCIATION = auto()
    FILLERS = auto()
    VOCABULARY = auto()
    RELEVANCE = auto()
    IDEAS = auto()
    EMOTION = auto()
    PULSE = auto()


class Skill(StrEnum):
    """What is scored, from 0 to 10."""

    FLUENCY = auto()
    PROSODY = auto()
    PRONUNCIATION = auto()
    OVERALL = auto()


class Measure(StrEnum):
    """One number for the whole recording. Shares run from 0 to 1."""

    WORD_COUNT = auto()
    SPEAKING_SECONDS = auto()
    WORDS_PER_MINUTE = auto()
    SYLLABLES_PER_SECOND = auto()
    ARTICULATION_SYLLABLES_PER_SECOND = auto()
    MEAN_RUN_WORDS = auto()
    PAUSES_INSIDE_CLAUSES = auto()
    PAUSES_BETWEEN_CLAUSES = auto()
    FILLERS_AT_LEAST = auto()
    REPEATS_AT_LEAST = auto()
    RESTARTS_AT_LEAST = auto()
    DIFFERENT_WORDS = auto()
    WORD_VARIETY = auto()
    WORDS_CORRECT_PER_MINUTE = auto()
    TEXT_READ_SHARE = auto()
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
    PAUSE_IN_CLAUSE = auto()
    CHOPPY_SPEECH = auto()
    BREATHLESS = auto()
    TALK = auto()
    CUT_OFF = auto()
    STRESSED_WORD = auto()
    RISING_END = auto()
    FALLING_END = auto()
    FADING_END = auto()
    FLAT_VOICE = auto()
    LIVELY_VOICE = auto()
    QUIET_VOICE = auto()
    NOISY_SOUND = auto()
    CLIPPED_SOUND = auto()
    SOUND_LOST = auto()
    NO_SOUND = auto()
    NO_SPEECH = auto()
    OTHER_LANGUAGE = auto()
    OTHER_VOICES = auto()
    TOO_NOISY_TO_SCORE = auto()
    UNSURE_WORDS = auto()
    FILLER = auto()
    REPEAT = auto()
    RESTART = auto()
    TARGET_WORD = auto()
    OVERUSED_WORD = auto()
    OFF_TOPIC = auto()
    SKIPPED_WORDS = auto()
    ACCURATE_READING = auto()
    OTHER_TEXT = auto()
    WORD_TO_PRACTISE = auto()
    LOOKING_AT_CAMERA = auto()
    LOOKING_AWAY = auto()
    LOOKING_DOWN = auto()
    EYES_CLOSED = auto()
    SMILE = auto()
    BROWS_RAISED = auto()
    BROWS_LOWERED = auto()
    NOD = auto()
    UPRIGHT = auto()
    SINKING = auto()
    LEANING = auto()
    SWAYING = auto()
    GESTURE = auto()
    HANDS_STILL = auto()
    HAND_ON_FACE = auto()
    OUT_OF_FRAME = auto()
    TOO_FAR = auto()
    TOO_CLOSE = auto()
    OFF_CENTRE = auto()
    TOO_DARK = auto()
    BACKLIT = auto()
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


class Word(Span, omit_defaults=True):
    text: str
    probability: float
    checked: bool = False  # a teacher accepted its line, so scoring must keep it


def starting_in(words: list[Word], span: Span) -> slice:
    """Which of `words`, in time order, start within `span`."""
    first, after = (
        bisect_left(words, time, key=lambda word: word.start) for time in (span.start, span.end)
    )
    return slice(first, after)


class Mark(StrEnum):
    READ = auto()
    SKIPPED = auto()
    ADDED = auto()
    REPLACED = auto()


class MarkedWord(Struct, omit_defaults=True):
    """A word of the read-aloud text as it was written, or an added word as it was heard.

    A skipped word has no times. `heard` is what took a replaced word's place.
    """

    text: str
    mark: Mark
    start: float | None = None
    end: float | None = None
    heard: str | None = None
    unclear: bool = False  # read, but an expert would probably fault its pronunciation


class PracticeWord(Span):
    """Where the learner said it, and a synthetic voice saying it as MP3 (base64 in JSON)."""

    text: str
    model_sound: bytes


class TargetWord(Struct):
    text: str
    uses: list[Span]


class Event(Span):
    kind: EventKind
    values: dict[str, float] = {}


class StateName(StrEnum):
    NEUTRAL = auto()
    CONFIDENCE = auto()
    NERVOUSNESS = auto()
    FOCUS = auto()
    FATIGUE = auto()


class Channel(StrEnum):
    FACE = auto()
    VOICE = auto()
    POSE = auto()
    PULSE = auto()


class Evidence(StrEnum):
    """What a state can be read from."""

    EXPRESSION = auto()
    VOICE = auto()
    EYE_CLOSURE = auto()
    YAWNS = auto()
    GAZE = auto()
    SLUMP = auto()
    FIDGETING = auto()
    PULSE = auto()


class State(Span):
    """An estimate. Unsure stretches have none."""

    state: StateName
    probability: float
    weights: dict[Channel, float] = {}  # each channel's share; they add up to 1
    evidence: list[Evidence] = []  # the strongest first


class TeachingKind(StrEnum):
    START = auto()
    UNFAMILIAR_WORD = auto()
    TARGET_WORD = auto()
    QUESTION = auto()
    END = auto()
    TEACHER_MARK = auto()


class TeachingEvent(Struct):
    """`label` is the word, the question, or what the teacher wrote."""

    time: float
    kind: TeachingKind
    label: str = ""


class Transition(Struct):
    """A state is None where it is unsure, and the two may be the same."""

    time: float
    before: StateName | None = None
    after: StateName | None = None
    event: TeachingEvent | None = None  # the nearest, if it is close enough to be the cause


class Landmarks(StrEnum):
    """What is drawn on a moment's frame."""

    EYES = auto()  # and the direction of gaze
    MOUTH = auto()
    FACE = auto()  # brows, eyes and mouth
    SHOULDERS = auto()  # and the head above them
    HANDS = auto()
    FRAMING = auto()  # where the face is in the whole picture


class Attribution(Struct):
    """What the emotion networks relied on. Each is empty if its network played no part."""

    face: list[list[float]] = []  # Grad-CAM over the face crop, in rows from the top; 0-1
    keypoints: dict[str, float] = {}  # by joint; 0-1


class Still(Struct):
    """One frame of the recording with its evidence drawn on it (base64 in JSON)."""

    time: float
    width: int
    height: int
    jpeg: bytes
    landmarks: Landmarks | None  # None if they were not found in this frame
    attribution: Attribution | None = None


class Sentence(Span):
    text: str


class Moment(Span, kw_only=True):
    template: str
    kind: MomentKind
    topic: Topic
    subject: str = ""  # what its template is on, such as an `EventKind`
    title: str
    text: str  # CEFR B1-B2
    simple_text: str  # CEFR A2
    exercise: str
    leads: bool = False  # is shown without asking
    again: bool = False  # the learner had this advice last time too
    landmarks: Landmarks = Landmarks.FACE
    lane: Lane | None = None  # the line of the timeline that shows it
    sentence: Sentence | None = None  # to say again, where that would help
    state: StateName | None = None  # what it rests on, if it rests on an estimate
    still: Still | None = None

    @property
    def key(self) -> str:
        """Names it in addresses, and across versions of the report."""
        return f"{self.template}-{round(1000 * self.start)}"


class Correction(Span):
    """A teacher's word on a stretch, in place of the estimate. None is "cannot tell"."""

    state: StateName | None


class Speaker(Struct):
    """A value that was not measured is absent, and `not_measured` says why."""

    coverage: dict[str, float] = {}
    turns: list[Span] = []
    words: list[Word] = []
    pauses: list[Span] = []
    measures: dict[Measure, float] = {}
    events: list[Event] = []
    timeline: dict[Lane, list[float | None]] = {}
    scores: dict[Skill, float] = {}
    score_ranges: dict[Skill, tuple[float, float]] = {}  # holds the experts' mean 8 times in 10
    reading: list[MarkedWord] = []
    practice_words: list[PracticeWord] = []
    target_words: list[TargetWord] = []
    on_topic: bool | None = None
    teaching_events: list[TeachingEvent] = []
    states: list[State] = []
    transitions: list[Transition] = []
    corrections: list[Correction] = []
    pulse_bpm: float | None = None
    feedback: list[Moment] = []
    not_measured: dict[Topic, str] = {}

    def moment(self, key: str) -> Moment | None:
        return next((moment for moment in self.feedback if moment.key == key), None)

    def steps(self, lane: Lane, span: Span) -> list[float]:
        """The values of a timeline lane that are known within `span`."""
        first, after = (round(time / TIMELINE_STEP_SECONDS) for time in (span.start, span.end))
        return [value for value in self.timeline.get(lane, [])[first:after] if value is not None]


class Report(Struct, kw_only=True):
    schema: int = REPORT_SCHEMA
    duration: float
    has_picture: bool
    has_sound: bool
    read_aloud_text: str | None = None
    timeline_step: float = TIMELINE_STEP_SECONDS
    models: dict[str, str]
    speakers: list[Speaker]
