"""The marked text, its measures and events, and the words to practise."""

from collections.abc import Iterator
from itertools import groupby

from oracy_inference.schema.report import (
    Event,
    EventKind,
    Mark,
    MarkedWord,
    Measure,
    Speaker,
    Topic,
)
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.reading.follow import Reading
from oracy_inference.scoring.reading.marks import counted_attempts, marked_words, timed_attempts
from oracy_inference.scoring.reading.practice import practice_words
from oracy_inference.scoring.skills.judge import JudgedWord
from oracy_inference.scoring.sound.speech import Speech
from oracy_inference.scoring.sound.timing import FEWEST_SECONDS, FEWEST_WORDS

ACCURATE_RUN_WORDS = 12
PRAISED_UP_TO_DOUBT = 0.25  # too little doubt for a correction can still be too much for praise
SKIP_SECONDS = 1.5

NOT_THE_TEXT = gettext_noop("We did not hear the text, so we did not count the words you read.")
TOO_SHORT = gettext_noop("This reading is too short for us to count correct words per minute.")


def reading_findings(speech: Speech, reading: Reading, judged: list[JudgedWord | None]) -> Speaker:
    """`judged` parallels `reading.said`, and is empty for another text."""
    talk = speech.talk
    if reading.is_other_text:
        return Speaker(
            reading=[MarkedWord(word.shown, Mark.SKIPPED) for word in reading.text],
            measures={Measure.TEXT_READ_SHARE: 0.0},
            events=[Event(talk.start, talk.end, EventKind.OTHER_TEXT)],
            not_measured={Topic.READING: NOT_THE_TEXT},
        )
    attempts = list(timed_attempts(reading, judged, talk.start))
    counted = counted_attempts(attempts)
    marked = marked_words(reading.text, attempts, counted)
    practice = practice_words(reading.text, counted)
    found = Speaker(reading=marked, practice_words=practice)
    found.measures = {Measure.TEXT_READ_SHARE: round(reading.share, 3)}
    found.events = [
        *_skips(marked, talk.start, talk.end),
        *_accurate_runs(marked, {a.span.start for a in attempts if a.doubt > PRAISED_UP_TO_DOUBT}),
        *(Event(word.start, word.end, EventKind.WORD_TO_PRACTISE) for word in practice),
    ]
    on_text = [attempt.span for attempt in attempts if attempt.step.word is not None]
    seconds = on_text[-1].end - on_text[0].start
    if len(counted) < FEWEST_WORDS or seconds < FEWEST_SECONDS:
        found.not_measured = {Topic.READING: TOO_SHORT}
    else:
        correct = sum(map(_is_correct, marked))
        found.measures[Measure.WORDS_CORRECT_PER_MINUTE] = round(60 * correct / seconds)
    return found


def _is_correct(word: MarkedWord) -> bool:
    return word.mark is Mark.READ and not word.unclear


def _skips(marked: list[MarkedWord], start: float, end: float) -> Iterator[Event]:
    """Each starts where the word before it in the text ended."""
    own = (word for word in marked if word.mark is not Mark.ADDED)
    for is_skipped, grouped in groupby(own, lambda word: word.mark is Mark.SKIPPED):
        run = list(grouped)
        if is_skipped:
            until = max(start, min(start + SKIP_SECONDS, end))
            yield Event(start, until, EventKind.SKIPPED_WORDS, {"count": len(run)})
        start = run[-1].end or start


def _accurate_runs(marked: list[MarkedWord], doubted_starts: set[float]) -> Iterator[Event]:
    for is_sure, grouped in groupby(
        marked, lambda w: _is_correct(w) and w.start not in doubted_starts
    ):
        run = list(grouped)
        if is_sure and len(run) >= ACCURATE_RUN_WORDS:
            start = min(word.start or 0.0 for word in run)
            end = max(word.end or 0.0 for word in run)
            yield Event(start, end, EventKind.ACCURATE_READING, {"count": len(run)})
