"""The few words that are most worth practising."""

from collections import defaultdict

from oracy_inference.dialogue.voice import say_word
from oracy_inference.schema.report import Mark, PracticeWord
from oracy_inference.scoring.reading.marks import Attempt
from oracy_inference.scoring.reading.text import Written, bare

MOST_WORDS = 5
SHORTEST_SECONDS = 0.1
CONTEXT_WORDS = 3
# Each time that a word goes wrong again, it is worth this much more.
RECURRENCE = 0.25
# Said alone, these sound nothing like they do in a sentence.
_NEVER = frozenset({"a", "an", "the"})
_SMALL = """am and are as at be but by can did do does for from had has have he her him his i if in
is it it's its me my no not of on or our she so than that them then they this to up us was we were
will with you your"""
SMALL_WORDS = frozenset(_SMALL.split())


def practice_words(text: list[Written], counted: dict[int, Attempt]) -> list[PracticeWord]:
    """The most useful first."""
    places: dict[str, list[int]] = defaultdict(list)
    for index, attempt in counted.items():
        word = " ".join(text[index].spoken)
        if attempt.is_faulty and attempt.span.seconds >= SHORTEST_SECONDS and word not in _NEVER:
            places[word].append(index)

    def doubt(index: int) -> float:
        return counted[index].doubt + (counted[index].step.mark is Mark.REPLACED) * RECURRENCE

    def worth(word: str) -> tuple[bool, float]:
        own = places[word]
        return word not in SMALL_WORDS, max(map(doubt, own)) + RECURRENCE * (len(own) - 1)

    chosen = sorted(places, key=worth, reverse=True)[:MOST_WORDS]
    worst = (max(places[word], key=doubt) for word in chosen)
    return [_practice_word(text, index, counted[index]) for index in worst]


def _practice_word(text: list[Written], index: int, attempt: Attempt) -> PracticeWord:
    word = bare(text[index].core)
    before = " ".join(each.core for each in text[max(index - CONTEXT_WORDS, 0) : index])
    return PracticeWord(attempt.span.start, attempt.span.end, word, say_word(word, before))
