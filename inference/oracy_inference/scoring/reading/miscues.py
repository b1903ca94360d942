"""Which of the transcript's differences from the text are the reader's doing.

Most are the recogniser's. One is believed only if the phone track, too, plainly prefers it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations

from rapidfuzz.distance import Levenshtein

from oracy_inference.schema.edits import TYPED_PROBABILITY
from oracy_inference.schema.report import Mark
from oracy_inference.scoring.reading.gaps import Gap
from oracy_inference.scoring.reading.text import Written
from oracy_inference.scoring.reading.ways import same_words
from oracy_inference.scoring.reading.witnesses import Witnesses

MOST_WORDS, MOST_ROWS = 5, 600
# How much likelier than the text a miscue must be, as a logarithm, and what adds to that.
LEAST_MARGIN = {Mark.SKIPPED: 12.0, Mark.ADDED: 5.0, Mark.REPLACED: 9.0}
FOR_SHORTFALL = 0.4
FOR_POOR_TRANSCRIPT = 15.0
FOR_UNEXPLAINED_WORD = 2.0
FOR_LIKENESS = 30.0  # a near miss is an accent or a mispronunciation, which is for the judge


@dataclass(frozen=True)
class Miscue:
    mark: Mark
    words: range  # of the text: empty for added words, which come before `words.start`
    heard: range  # of the gap's heard words


def find_miscues(
    gap: Gap, text: list[Written], witnesses: Witnesses, agreement: float
) -> list[Miscue]:
    if len(gap.words) > MOST_WORDS or len(gap.rows) > MOST_ROWS:
        return []
    if not (rivals := list(_rivals(gap, text))):
        return []
    as_written = Miscue(Mark.READ, range(gap.words.start, gap.words.start), range(0))
    phones = [_phones(gap, text, miscue) for miscue in (as_written, *rivals)]
    plain, *others = witnesses.shortfalls(gap.rows, phones).tolist()
    margins = [
        plain - shortfall - _margin_needed(gap, text, miscue, shortfall, agreement)
        for miscue, shortfall in zip(rivals, others, strict=True)
    ]
    believed: list[Miscue] = []
    for margin, miscue in sorted(zip(margins, rivals, strict=True), key=lambda pair: -pair[0]):
        is_shown = margin > 0 or _is_typed(gap, miscue)
        if is_shown and not any(_clash(miscue, other) for other in believed):
            believed.append(miscue)
    return sorted(believed, key=lambda miscue: (miscue.words.start, miscue.words.stop))


def _is_typed(gap: Gap, miscue: Miscue) -> bool:
    """A teacher's word on what was said needs no second witness."""
    words = [gap.heard[index].token.word for index in miscue.heard]
    return bool(words) and all(
        word.checked and word.probability == TYPED_PROBABILITY for word in words
    )


def _margin_needed(
    gap: Gap, text: list[Written], miscue: Miscue, shortfall: float, agreement: float
) -> float:
    written = list(chain(*(text[index].phones for index in miscue.words)))
    heard = list(chain(*(gap.heard[index].placed.phones for index in miscue.heard)))
    unexplained = max(len(gap.words) - len(miscue.words), len(gap.heard) - len(miscue.heard))
    return (
        LEAST_MARGIN[miscue.mark]
        + FOR_SHORTFALL * shortfall
        + FOR_POOR_TRANSCRIPT * (1 - agreement)
        + FOR_UNEXPLAINED_WORD * unexplained
        + FOR_LIKENESS * Levenshtein.normalized_similarity(written, heard)
    )


def _clash(one: Miscue, other: Miscue) -> bool:
    """A gap has only so many words to spare, and each word has only one story."""
    if Mark.REPLACED not in (one.mark, other.mark):
        return True
    return bool(set(one.words) & set(other.words) or set(one.heard) & set(other.heard))


def _rivals(gap: Gap, text: list[Written]) -> Iterator[Miscue]:
    words, heard = gap.words, range(len(gap.heard))
    written = list(chain(*(text[index].spoken for index in words)))
    if same_words(written, [word.text for word in gap.heard]):
        return
    surplus = len(heard) - len(words)
    for first, after in combinations(range(words.start, words.stop + 1), 2):
        if after - first <= -surplus:
            yield Miscue(Mark.SKIPPED, range(first, after), range(0))
    if surplus > 0:
        yield Miscue(Mark.ADDED, words[:0], heard[:surplus])
    if surplus > 0 and words:
        yield Miscue(Mark.ADDED, range(words.stop, words.stop), heard[-surplus:])
    for place, index in enumerate(words):
        if text[index].has_sure_sound:
            # Paired from the front or from the back, or the one word with both that were heard.
            for other in {place, place + surplus} & set(heard):
                yield Miscue(Mark.REPLACED, range(index, index + 1), range(other, other + 1))
            if (len(words), len(heard)) == (1, 2):
                yield Miscue(Mark.REPLACED, words, heard)


def _phones(gap: Gap, text: list[Written], miscue: Miscue) -> list[int]:
    return list(
        chain(
            gap.before,
            *(word.phones for word in text[gap.words.start : miscue.words.start]),
            *(gap.heard[index].placed.phones for index in miscue.heard),
            *(word.phones for word in text[miscue.words.stop : gap.words.stop]),
            gap.after,
        )
    )
