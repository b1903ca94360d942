"""The facts and functions that a template can use, with their meanings for a teacher."""

from dataclasses import dataclass
from enum import StrEnum, auto

from oracy_inference.feedback.subjects import Derived
from oracy_inference.schema.report import (
    EventKind,
    Evidence,
    Measure,
    StateName,
    TeachingKind,
    Topic,
)
from oracy_inference.schema.translation import gettext_noop as _


class Sort(StrEnum):
    NUMBER = auto()
    SHARE = auto()  # 0-1, written and shown as a percentage
    FLAG = auto()
    WORDS = auto()


@dataclass(frozen=True)
class Fact:
    sort: Sort
    meaning: str
    topic: Topic | None = None  # an accommodation for this topic hides it
    only_on: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Function:
    takes: str  # "subject", "measure" or "phrases"
    gives: Sort
    example: str
    meaning: str


NUMBER, SHARE, FLAG, WORDS = Sort
STATES = tuple(StateName)
SENTENCE, TRANSITION = (Derived.SENTENCE,), (Derived.TRANSITION,)

MOMENT_FACTS = {
    "seconds": Fact(NUMBER, _("How many seconds the moment lasts")),
    "length": Fact(WORDS, _("Its length in words, such as “3 seconds”")),
    "position": Fact(SHARE, _("How far into the talk it starts")),
    "times": Fact(NUMBER, _("How often this kind of moment comes in the recording")),
    "words": Fact(NUMBER, _("How many words it holds")),
    "pace": Fact(NUMBER, _("Its words a minute"), Topic.PACE),
    "loudness": Fact(NUMBER, _("Decibels above the learner's usual voice"), Topic.VOICE),
    "first_words": Fact(WORDS, _("Its first few words")),
    "last_words": Fact(WORDS, _("Its last few words")),
    "words_before": Fact(WORDS, _("The few words just before it")),
    "words_after": Fact(WORDS, _("The few words just after it")),
    "word": Fact(WORDS, _("The one word that it is about")),
    "phrase": Fact(WORDS, _("The phrase that says() or starts() found")),
    "phrase_in_use": Fact(WORDS, _("That phrase, with the words after it")),
    "between_sentences": Fact(FLAG, _("It starts after the end of a sentence")),
    "is_first": Fact(FLAG, _("It is in the first sentence")),
    "is_last": Fact(FLAG, _("It is in the last sentence")),
    "is_question": Fact(FLAG, _("It is in a question")),
    "pause_after": Fact(NUMBER, _("Seconds of silence after the sentence"), Topic.PAUSES, SENTENCE),
    "count": Fact(
        NUMBER,
        _("How many words were read, skipped or added"),
        only_on=(EventKind.ACCURATE_READING, EventKind.SKIPPED_WORDS, Derived.ADDED_WORDS),
    ),
    "heard": Fact(WORDS, _("What was heard instead"), only_on=(Derived.REPLACED_WORD,)),
    "uses": Fact(NUMBER, _("How often the word came"), only_on=(EventKind.OVERUSED_WORD,)),
    "drop": Fact(
        NUMBER,
        _("Decibels that the voice fell; 0 if it was always quiet"),
        only_on=(EventKind.QUIET_VOICE, EventKind.FADING_END),
    ),
    "hands": Fact(NUMBER, _("How many hands moved"), only_on=(EventKind.GESTURE,)),
    "read_from": Fact(WORDS, _("The estimate's main evidence"), None, STATES, tuple(Evidence)),
    "from_state": Fact(WORDS, _("The state before the change"), None, TRANSITION, STATES),
    "to_state": Fact(WORDS, _("The state after the change"), None, TRANSITION, STATES),
    "cause": Fact(
        WORDS, _("The teaching event that came with it"), None, TRANSITION, tuple(TeachingKind)
    ),
}

MEASURES = {
    Measure.WORD_COUNT: Fact(NUMBER, _("Words in the whole talk")),
    Measure.SPEAKING_SECONDS: Fact(NUMBER, _("Seconds from the first word to the last")),
    Measure.WORDS_PER_MINUTE: Fact(NUMBER, _("Words a minute in the whole talk"), Topic.PACE),
    Measure.MEAN_RUN_WORDS: Fact(NUMBER, _("Words between two pauses, on average"), Topic.PAUSES),
    Measure.LONG_PAUSE_COUNT: Fact(NUMBER, _("Pauses of 2 seconds or more"), Topic.PAUSES),
    Measure.PAUSES_INSIDE_CLAUSES: Fact(NUMBER, _("Pauses in the middle of an idea"), Topic.PAUSES),
    Measure.PAUSES_BETWEEN_CLAUSES: Fact(NUMBER, _("Pauses between two ideas"), Topic.PAUSES),
    Measure.DIFFERENT_WORDS: Fact(NUMBER, _("Different words in the talk")),
    Measure.WORD_VARIETY: Fact(SHARE, _("The share of different words in each 40")),
    Measure.WORDS_CORRECT_PER_MINUTE: Fact(NUMBER, _("Words read correctly a minute"), Topic.PACE),
    Measure.TEXT_READ_SHARE: Fact(SHARE, _("The share of the text that was read")),
    Measure.PITCH_RANGE_SEMITONES: Fact(NUMBER, _("The voice's range in semitones"), Topic.VOICE),
    Measure.CAMERA_SHARE: Fact(SHARE, _("The share of time looking at the camera"), Topic.GAZE),
}

LAST_TIME = {
    f"last_{measure}": Fact(MEASURES[measure].sort, meaning, MEASURES[measure].topic)
    for measure, meaning in {
        Measure.SPEAKING_SECONDS: _("Seconds of talk last time"),
        Measure.WORDS_PER_MINUTE: _("Words a minute last time"),
        Measure.LONG_PAUSE_COUNT: _("Long pauses last time"),
        Measure.CAMERA_SHARE: _("The share of time looking at the camera last time"),
    }.items()
}

RECORDING_FACTS = {
    "reading": Fact(FLAG, _("The task is to read a text aloud")),
    "on_topic": Fact(FLAG, _("The answer is about the task's topic")),
    "fluency_score": Fact(NUMBER, _("The suggested score for fluency, from 0 to 10"), Topic.PACE),
    "targets_used": Fact(NUMBER, _("How many of the target words were used")),
    "targets_set": Fact(NUMBER, _("How many target words the task has")),
    **{measure.value: fact for measure, fact in MEASURES.items()},
    **LAST_TIME,
}
FACTS = MOMENT_FACTS | RECORDING_FACTS

FUNCTIONS = {
    function.example.partition("(")[0]: function
    for function in (
        Function("subject", SHARE, "during(smile) > 50%", _("How much of the moment it covers")),
        Function("subject", NUMBER, "within(filler) >= 2", _("How many start in the moment")),
        Function("subject", NUMBER, "since(long_pause) < 1", _("Seconds since the last one ended")),
        Function("subject", NUMBER, "until(target_word) < 1", _("Seconds until the next one")),
        Function("subject", NUMBER, "count(gesture) >= 3", _("How many the recording has")),
        Function("subject", NUMBER, "rate(filler) > 5", _("How many come in a minute of talk")),
        Function("subject", SHARE, "share(upright) > 80%", _("How much of the talk it covers")),
        Function("subject", FLAG, "told(fast_speech)", _("Last time's advice was about this")),
        Function("measure", NUMBER, "change(word_count) > 20", _("The rise since last time")),
        Function("phrases", NUMBER, 'says("because", "so")', _("How often the moment has these")),
        Function("phrases", FLAG, 'starts("first")', _("The moment begins with one of these")),
        Function("phrases", NUMBER, 'said("but") = 0', _("How often the whole talk has these")),
    )
}


def facts_for(on: str) -> dict[str, Fact]:
    return {name: fact for name, fact in FACTS.items() if not fact.only_on or on in fact.only_on}
