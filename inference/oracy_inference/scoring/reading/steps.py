"""Everything that the reader said, in order, and what each word was."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby

from rapidfuzz.distance import Levenshtein

from oracy_inference.schema.report import Mark
from oracy_inference.scoring.reading.gaps import Gap, find_gaps
from oracy_inference.scoring.reading.legs import CLEAR_FROM, Leg
from oracy_inference.scoring.reading.miscues import Miscue, find_miscues
from oracy_inference.scoring.reading.text import Written, bare
from oracy_inference.scoring.reading.witnesses import Heard, Witnesses

FALSE_START_WORDS = 4
CORRECTING = frozenset({"sorry", "no", "mean", "oops"})


@dataclass(frozen=True)
class Step:
    word: int | None  # its place in the text; None for any other speech
    mark: Mark
    said: tuple[str, ...]
    heard: str | None = None  # absent from a filler, a repeat or a false start, which are no fault


def steps_along(legs: list[Leg], text: list[Written], witnesses: Witnesses) -> Iterator[Step]:
    sound = place = 0
    for leg in legs:
        aside = range(sound, leg.sounds.start)
        yield from _aside(aside, witnesses, goes_back=leg.words.start < place)
        yield from _steps_of_leg(leg, text, witnesses)
        sound, place = leg.sounds.stop, leg.words.stop
    yield from _aside(range(sound, len(witnesses.rows)), witnesses, goes_back=False)


def _aside(sounds: range, witnesses: Witnesses, *, goes_back: bool) -> Iterator[Step]:
    heard = [word for word in witnesses.words_in(sounds) if not word.placed.is_refuted]
    is_false_start = goes_back and len(heard) <= FALSE_START_WORDS
    is_clear = witnesses.clarity(sounds) >= CLEAR_FROM
    return _extra(heard, is_shown=is_clear and not is_false_start)


def _steps_of_leg(leg: Leg, text: list[Written], witnesses: Witnesses) -> Iterator[Step]:
    gaps = list(find_gaps(leg, text, witnesses))
    agreement = (len(gaps) - 1) / len(leg.words)
    for gap in gaps:
        place = gap.words.start
        for miscue in find_miscues(gap, text, witnesses, agreement):
            yield from _read(range(place, miscue.words.start), text)
            yield from _steps_of_miscue(miscue, gap, text)
            place = miscue.words.stop
        yield from _read(range(place, min(gap.words.stop + 1, leg.words.stop)), text)


def _read(words: range, text: list[Written]) -> Iterator[Step]:
    return (Step(index, Mark.READ, text[index].spoken) for index in words)


def _steps_of_miscue(miscue: Miscue, gap: Gap, text: list[Written]) -> Iterator[Step]:
    heard, place = [gap.heard[index] for index in miscue.heard], miscue.words.start
    if miscue.mark is Mark.REPLACED:
        instead = " ".join(word.text for word in heard)
        yield Step(place, Mark.REPLACED, text[place].spoken, instead)
    elif miscue.mark is Mark.ADDED:
        yield from _extra(heard, is_shown=not _belongs_to_text(heard, text, place))


def _extra(heard: list[Heard], *, is_shown: bool) -> Iterator[Step]:
    for _, grouped in groupby(heard, lambda part: id(part.token.word)):
        parts = list(grouped)
        shown = bare(parts[0].token.word.text)
        is_word = is_shown and not parts[0].token.is_filler
        yield Step(None, Mark.ADDED, tuple(p.text for p in parts), shown if is_word else None)


def _belongs_to_text(heard: list[Heard], text: list[Written], place: int) -> bool:
    """A repeat, a try that the reader put right, or part of a long way to say a number."""
    words = [word for word in heard if not word.token.is_filler]
    if not words or any(word.is_shorthand for word in text[max(place - 1, 0) : place + 1]):
        return True
    nearby = text[max(place - len(words), 0) : place + len(words)]
    known = set(chain(*(word.spoken for word in nearby)))
    if 2 * sum(word.text in known for word in words) >= len(words):
        return True
    if 0 < place < len(text) and len(words) > 1 and words[-1].text in CORRECTING:
        return True
    tried = list(chain(*(word.placed.phones for word in words)))
    meant = list(chain(*(word.phones for word in text[place : place + len(words)])))
    is_beginning = len(tried) > 1 and tried[:2] == meant[:2]
    return is_beginning or Levenshtein.normalized_similarity(tried, meant) >= 0.5
