"""What a template can be `on`, and can ask about with `during`, `count` and the like."""

from dataclasses import dataclass
from enum import StrEnum, auto

from oracy_inference.schema.report import EventKind, StateName, Topic
from oracy_inference.schema.translation import gettext_noop as _


class Derived(StrEnum):
    """Found by the feedback itself, in the words and the estimate."""

    SENTENCE = auto()
    UNFAMILIAR_WORD = auto()
    REPLACED_WORD = auto()
    ADDED_WORDS = auto()
    UNUSED_TARGET = auto()
    TRANSITION = auto()


@dataclass(frozen=True)
class Subject:
    topic: Topic
    meaning: str


PICTURE_FAULTS = {
    EventKind.OUT_OF_FRAME: _("The face is out of the picture"),
    EventKind.TOO_FAR: _("The face is very small"),
    EventKind.TOO_CLOSE: _("The face fills the picture"),
    EventKind.OFF_CENTRE: _("The face is at the edge of the picture"),
    EventKind.TOO_DARK: _("The picture is dark"),
    EventKind.BACKLIT: _("A bright light is behind the face"),
    EventKind.BLURRY: _("The picture is blurry"),
    EventKind.SIDEWAYS: _("The picture is on its side"),
}

_BY_TOPIC: dict[Topic, dict[str, str]] = {
    Topic.SPEECH: {
        EventKind.TALK: _("The whole talk"),
        Derived.SENTENCE: _("A sentence"),
        EventKind.UNSURE_WORDS: _("The computer is unsure of the words"),
    },
    Topic.PACE: {
        EventKind.FAST_SPEECH: _("Fast speech"),
        EventKind.SLOW_SPEECH: _("Slow speech"),
        EventKind.FLOWING_SPEECH: _("Flowing speech, with no long stop"),
        EventKind.CHOPPY_SPEECH: _("Speech that comes a word or two at a time"),
    },
    Topic.PAUSES: {
        EventKind.LONG_PAUSE: _("A pause of 2 seconds or more"),
        EventKind.PAUSE_IN_CLAUSE: _("A shorter pause in the middle of an idea"),
        EventKind.BREATHLESS: _("A long stretch with no pause at all"),
        EventKind.LATE_START: _("A long wait before the first word"),
    },
    Topic.FILLERS: {
        EventKind.FILLER: _("A sound like “um” or “uh”"),
        EventKind.REPEAT: _("Words that are said twice"),
        EventKind.RESTART: _("A word that is started again"),
    },
    Topic.VOICE: {
        EventKind.FLAT_VOICE: _("The voice stays on one note"),
        EventKind.LIVELY_VOICE: _("The voice goes up and down"),
        EventKind.QUIET_VOICE: _("A quiet voice"),
        EventKind.STRESSED_WORD: _("A word that stands out"),
        EventKind.RISING_END: _("The voice rises at the end of a sentence"),
        EventKind.FALLING_END: _("The voice falls at the end of a sentence"),
        EventKind.FADING_END: _("The end of a sentence is hard to hear"),
    },
    Topic.VOCABULARY: {
        EventKind.TARGET_WORD: _("A target word is used"),
        Derived.UNUSED_TARGET: _("A target word is never heard"),
        EventKind.OVERUSED_WORD: _("One word comes very often"),
        Derived.UNFAMILIAR_WORD: _("A word that may be new to the learner"),
    },
    Topic.RELEVANCE: {
        EventKind.OFF_TOPIC: _("The answer seems to be off the topic"),
        EventKind.OTHER_TEXT: _("The reading sounds like another text"),
    },
    Topic.READING: {
        EventKind.ACCURATE_READING: _("Many words in a row are read correctly"),
        EventKind.SKIPPED_WORDS: _("Words of the text are skipped"),
        Derived.REPLACED_WORD: _("A word of the text is heard as another"),
        Derived.ADDED_WORDS: _("Words are added to the text"),
    },
    Topic.PRONUNCIATION: {EventKind.WORD_TO_PRACTISE: _("A word to practise")},
    Topic.GAZE: {
        EventKind.LOOKING_AT_CAMERA: _("Looking at the camera"),
        EventKind.LOOKING_AWAY: _("Looking to one side or up"),
        EventKind.LOOKING_DOWN: _("Looking down"),
        EventKind.EYES_CLOSED: _("The eyes are closed"),
    },
    Topic.FACE: {
        EventKind.SMILE: _("A smile"),
        EventKind.BROWS_RAISED: _("The eyebrows go up"),
        EventKind.BROWS_LOWERED: _("The eyebrows go down"),
        EventKind.NOD: _("A nod"),
    },
    Topic.POSTURE: {
        EventKind.UPRIGHT: _("A straight, steady body"),
        EventKind.SINKING: _("The body sinks"),
        EventKind.LEANING: _("Leaning to one side"),
        EventKind.SWAYING: _("Moving from side to side"),
    },
    Topic.GESTURES: {
        EventKind.GESTURE: _("A gesture"),
        EventKind.HANDS_STILL: _("The hands are in view, and still for a long time"),
        EventKind.HAND_ON_FACE: _("A hand is on the face"),
    },
    Topic.RECORDING: {
        EventKind.NO_SOUND: _("The recording has no sound"),
        EventKind.NO_SPEECH: _("No words are heard"),
        EventKind.OTHER_LANGUAGE: _("Speech that does not sound like English"),
        EventKind.OTHER_VOICES: _("Other people speak"),
        EventKind.NOISY_SOUND: _("There is noise"),
        EventKind.TOO_NOISY_TO_SCORE: _("There is too much noise for a score"),
        EventKind.CLIPPED_SOUND: _("The sound is too loud for the microphone"),
        EventKind.SOUND_LOST: _("The sound stops early"),
        EventKind.CUT_OFF: _("The recording ends in the middle of a sentence"),
        **{kind.value: meaning for kind, meaning in PICTURE_FAULTS.items()},
    },
    Topic.EMOTION: {
        StateName.CONFIDENCE: _("The learner seems confident"),
        StateName.NERVOUSNESS: _("The learner seems nervous"),
        StateName.FOCUS: _("The learner seems focused"),
        StateName.FATIGUE: _("The learner seems tired"),
        StateName.NEUTRAL: _("The learner seems calm"),
        Derived.TRANSITION: _("The learner's manner changes"),
    },
}

SUBJECTS = {
    str(name): Subject(topic, meaning)
    for topic, meanings in _BY_TOPIC.items()
    for name, meaning in meanings.items()
}
INFERRED_SUBJECTS = frozenset(_BY_TOPIC[Topic.EMOTION])
