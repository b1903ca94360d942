"""The learner's own words around an event, as the report's page shows them."""

from itertools import pairwise, zip_longest
from statistics import fmean

from oracy_inference.schema.report import Mark, Span, Speaker, Word, starting_in

QUOTED_WORDS = 4
QUOTED_PROBABILITY = 0.7
QUOTATION_MARKS = '"“”'


def quotable_words(findings: Speaker) -> list[Word]:
    """In time order: the marked text's words if any were read, or else the transcript's."""
    marked = []
    for word, following in zip_longest(findings.reading, findings.reading[1:]):
        if word.start is not None and word.end is not None:
            # A full stop keeps a quotation from joining the two sides of a skip.
            stop = "." if following and following.mark is Mark.SKIPPED else ""
            marked.append(Word(word.start, word.end, word.text + stop, probability=1.0))
    return sorted(marked, key=lambda word: word.start) or findings.words


def quotes(words: list[Word], span: Span) -> dict[str, str]:
    inside = starting_in(words, span)
    first, after = inside.start, inside.stop
    # A word's time and the speech detector's can differ a little at the start of a stretch.
    opening = first - 1 if first and _middle(words[first - 1]) > span.start else first
    quotable = {
        "words_before": _sentences(words[max(0, first - QUOTED_WORDS) : first])[-1],
        "first_words": _sentences(words[opening : min(after, opening + QUOTED_WORDS)])[0],
    }
    return {
        name: " ".join(word.text for word in sentence).strip(".,!?;:" + QUOTATION_MARKS)
        for name, sentence in quotable.items()
        if _is_worth_quoting(sentence)
    }


def _middle(word: Word) -> float:
    return (word.start + word.end) / 2


def _sentences(words: list[Word]) -> list[list[Word]]:
    """A quotation reads badly when it runs over the end of a sentence."""
    breaks = [
        at
        for at, word in enumerate(words[:-1], 1)
        if word.text.rstrip(QUOTATION_MARKS).endswith((".", "!", "?"))
    ]
    return [words[first:after] for first, after in pairwise([0, *breaks, len(words)])]


def _is_worth_quoting(words: list[Word]) -> bool:
    """Never put words in a learner's mouth."""
    return len(words) > 1 and fmean(word.probability for word in words) >= QUOTED_PROBABILITY
