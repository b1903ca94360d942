"""The events of a lesson that can explain why a learner's manner changed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from oracy_inference.feedback.spoken import Spoken, bare, ends_with
from oracy_inference.schema.report import (
    Report,
    Speaker,
    TeachingEvent,
    TeachingKind,
    Transition,
    Word,
)

CAUSE_WITHIN_SECONDS = 2.0
HESITATION_SECONDS = 1.0
SHORT_WORD_LETTERS, HARD_WORD_LETTERS = 5, 7
LABEL_WORDS = 12


def teaching_events(speaker: Speaker) -> list[TeachingEvent]:
    return _in_order(_found(speaker)) if speaker.turns else []


def _found(speaker: Speaker) -> Iterator[TeachingEvent]:
    spoken = Spoken(speaker)
    yield TeachingEvent(speaker.turns[0].start, TeachingKind.START)
    yield TeachingEvent(speaker.turns[-1].end, TeachingKind.END)
    for target in speaker.target_words:
        for use in target.uses:
            yield TeachingEvent(use.start, TeachingKind.TARGET_WORD, target.text)
    for word in unfamiliar_words(speaker, spoken):
        yield TeachingEvent(word.start, TeachingKind.UNFAMILIAR_WORD, word.text)
    for sentence in spoken.sentences:
        if ends_with(spoken.words[sentence[-1]], "?") and spoken.is_sure(sentence):
            label = spoken.text(sentence[:LABEL_WORDS]) + ("…" if sentence[LABEL_WORDS:] else "")
            yield TeachingEvent(spoken.span(sentence).start, TeachingKind.QUESTION, label)


def unfamiliar_words(speaker: Speaker, spoken: Spoken) -> list[Word]:
    """Words to practise, and long words that the learner stopped before in mid-phrase."""
    long_enough = (each for each in speaker.practice_words if len(each.text) >= SHORT_WORD_LETTERS)
    found = {each.start: Word(each.start, each.end, each.text, 1) for each in long_enough}
    for place, (before, word) in enumerate(pairwise(spoken.words), 1):
        if (
            word.start - before.end >= HESITATION_SECONDS
            and before.text[-1:].isalpha()
            and len(bare(word.text)) >= HARD_WORD_LETTERS
            and spoken.was_said(place - 1)
            and spoken.is_sure(range(place, place + 1))
        ):
            found.setdefault(word.start, replace(word, text=bare(word.text)))
    return [found[start] for start in sorted(found)]


def attributed(transitions: list[Transition], events: list[TeachingEvent]) -> list[Transition]:
    """`events` are in time order."""
    return [replace(each, event=_nearest(events, each.time)) for each in transitions]


def _nearest(events: list[TeachingEvent], time: float) -> TeachingEvent | None:
    after = bisect_left(events, time, key=lambda event: event.time)
    beside = events[max(after - 1, 0) : after + 1]
    near = (event for event in beside if abs(event.time - time) <= CAUSE_WITHIN_SECONDS)
    return min(near, key=lambda event: abs(event.time - time), default=None)


def with_teacher_marks(report: Report, marks: list[TeachingEvent]) -> Report:
    (speaker,) = report.speakers
    events = _in_order([*speaker.teaching_events, *marks])
    transitions = attributed(speaker.transitions, events)
    return replace(
        report, speakers=[replace(speaker, teaching_events=events, transitions=transitions)]
    )


def _in_order(events: Iterable[TeachingEvent]) -> list[TeachingEvent]:
    return sorted(events, key=lambda event: event.time)
