"""Rates in syllables, the length of runs, and where the pauses fall."""

from bisect import bisect_left

from oracy_inference.schema.report import Measure, Span
from oracy_inference.scoring.language.tokens import Token, without_fillers
from oracy_inference.scoring.phones import VOWELS, pronounce
from oracy_inference.scoring.sound.speech import Speech
from oracy_inference.scoring.sound.timing import english_seconds

_OPENS_CLAUSE = """although and because but if or since so then though unless until when whenever
where whereas which while who"""
OPENS_CLAUSE = frozenset(_OPENS_CLAUSE.split())
# Whisper often writes a comma where it hears a pause, but no clause ends with one of these.
NEEDS_MORE = frozenset({"a", "an", "the", "my", "your", "our", "their", "i", "very", "and", "but"})
BEFORE_A_NAME = frozenset({"in", "on", "at", "to", "from", "of", "with", "is", "called", "like"})
TOUCHING_SECONDS = 0.1


def flow_measures(speech: Speech, tokens: list[Token]) -> dict[Measure, float]:
    """`tokens` holds no fillers."""
    total = sum(syllables(token.text) for token in tokens)
    runs = [burst for burst in speech.bursts if without_fillers(speech.words_in(burst))]
    # A pause that touches another language cannot be placed.
    between = [
        is_between
        for pause, is_between in zip(speech.pauses, between_clauses(speech), strict=True)
        if speech.is_english(Span(pause.start - TOUCHING_SECONDS, pause.end + TOUCHING_SECONDS))
    ]
    return {
        Measure.SYLLABLES_PER_SECOND: round(total / english_seconds(speech), 1),
        Measure.ARTICULATION_SYLLABLES_PER_SECOND: round(
            total / sum(run.seconds for run in runs), 1
        ),
        Measure.MEAN_RUN_WORDS: round(len({id(token.word) for token in tokens}) / len(runs), 1),
        Measure.PAUSES_INSIDE_CLAUSES: between.count(False),
        Measure.PAUSES_BETWEEN_CLAUSES: between.count(True),
    }


def between_clauses(speech: Speech) -> list[bool]:
    """For each of `speech.pauses`. Before the first word and after the last, no clause is open."""
    tokens = without_fillers(speech.words)
    starts = [token.word.start for token in tokens]
    following = (bisect_left(starts, (pause.start + pause.end) / 2) for pause in speech.pauses)
    return [
        not 0 < place < len(tokens) or _is_clause_border(tokens[place - 1], tokens[place])
        for place in following
    ]


def syllables(word: str) -> int:
    return sum(phone in VOWELS for phone in pronounce(word))


def _is_clause_border(before: Token, after: Token) -> bool:
    if before.text in NEEDS_MORE:
        return False
    is_capital = after.word.text[0].isupper() and after.text.partition("'")[0] != "i"
    opens = after.text in OPENS_CLAUSE or (is_capital and before.text not in BEFORE_A_NAME)
    return before.closes or opens
