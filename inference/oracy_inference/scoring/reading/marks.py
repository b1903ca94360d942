"""One mark for each word of the text, from all the tries at it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from oracy_inference.schema.report import Mark, MarkedWord, Span
from oracy_inference.scoring.reading.follow import Reading
from oracy_inference.scoring.reading.steps import Step
from oracy_inference.scoring.reading.text import Written
from oracy_inference.scoring.skills.judge import JudgedWord


@dataclass(frozen=True)
class Attempt:
    step: Step
    span: Span
    doubt: float
    is_unclear: bool

    @property
    def is_faulty(self) -> bool:
        return self.is_unclear or self.step.mark is Mark.REPLACED


def timed_attempts(
    reading: Reading, judged: list[JudgedWord | None], start: float
) -> Iterator[Attempt]:
    """In spoken order. One that the judge found no room for takes no time."""
    remaining, span = iter(judged), Span(start, start)
    for step in reading.steps:
        parts = [part for part in islice(remaining, len(step.said)) if part]
        span = Span(parts[0].span.start, parts[-1].span.end) if parts else Span(span.end, span.end)
        is_sure = step.word is not None and reading.text[step.word].has_sure_sound
        is_unclear = is_sure and step.mark is Mark.READ and any(p.is_unclear for p in parts)
        yield Attempt(step, span, max((p.doubt or 0.0 for p in parts), default=0.0), is_unclear)


def counted_attempts(attempts: list[Attempt]) -> dict[int, Attempt]:
    """By place in the text. A word that was read twice is right if either try was."""
    counted: dict[int, Attempt] = {}
    for attempt in attempts:
        if (word := attempt.step.word) is None:
            continue
        if word not in counted or counted[word].is_faulty:
            counted[word] = attempt
    return counted


def marked_words(
    text: list[Written], attempts: list[Attempt], counted: dict[int, Attempt]
) -> list[MarkedWord]:
    added_before: dict[int, list[MarkedWord]] = defaultdict(list)
    following = 0
    for attempt in attempts:
        step, span = attempt.step, attempt.span
        if step.word is not None:
            following = step.word + 1
        elif step.heard:
            added_before[following].append(MarkedWord(step.heard, Mark.ADDED, span.start, span.end))
    marked: list[MarkedWord] = []
    for index, word in enumerate(text):
        marked += added_before.get(index, ())
        if index in counted or not word.is_optional:
            marked.append(_marked(word, counted.get(index)))
    return marked + added_before[len(text)]


def _marked(word: Written, attempt: Attempt | None) -> MarkedWord:
    if attempt is None:
        return MarkedWord(word.shown, Mark.SKIPPED)
    step, span = attempt.step, attempt.span
    return MarkedWord(word.shown, step.mark, span.start, span.end, step.heard, attempt.is_unclear)
