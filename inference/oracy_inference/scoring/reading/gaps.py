"""Where the transcript of one leg differs from the text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from rapidfuzz.distance import Levenshtein

from oracy_inference.scoring.phones import pronounce
from oracy_inference.scoring.reading.legs import Leg
from oracy_inference.scoring.reading.text import Written
from oracy_inference.scoring.reading.witnesses import Heard, Witnesses


@dataclass(frozen=True)
class Gap:
    """Between two words that the transcript has right, or between one and an end of the leg."""

    words: range
    heard: list[Heard]
    rows: range  # with those two words
    before: tuple[int, ...]  # their phones
    after: tuple[int, ...]


def find_gaps(leg: Leg, text: list[Written], witnesses: Witnesses) -> Iterator[Gap]:
    """Empty gaps too, so every gap but the last is followed by exactly one word."""
    heard, rows = witnesses.words_in(leg.sounds), witnesses.rows_of(leg.sounds)
    anchors = [(leg.words.start - 1, range(0)), *_anchors(leg.words, text, heard)]
    anchors.append((leg.words.stop, range(len(heard), len(heard))))
    for (left, left_heard), (right, right_heard) in pairwise(anchors):
        first = heard[left_heard[0]].placed.rows.start if left_heard else rows.start
        after = heard[right_heard[-1]].placed.rows.stop if right_heard else rows.stop
        yield Gap(
            range(left + 1, right),
            heard[left_heard.stop : right_heard.start],
            range(first, after),
            text[left].phones if left_heard else (),
            text[right].phones if right_heard else (),
        )


def _anchors(words: range, text: list[Written], heard: list[Heard]) -> Iterator[tuple[int, range]]:
    """Words are compared by sound, so that "two" matches "too"."""
    expected = list(map(pronounce, chain(*(text[index].spoken for index in words))))
    opcodes = Levenshtein.opcodes(expected, [word.placed.phones for word in heard])
    partner = {
        block.a + offset: block.b + offset
        for block in opcodes.as_matching_blocks()
        for offset in range(block.size)
    }
    first = 0
    for index in words:
        count = len(text[index].spoken)
        found = [partner.get(part, -1) for part in range(first, first + count)]
        if found and min(found) >= 0 and found[-1] - found[0] == count - 1:
            yield index, range(found[0], found[-1] + 1)
        first += count
