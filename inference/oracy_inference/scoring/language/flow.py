"""Rates in syllables, the length of runs, and where the pauses fall."""

from bisect import bisect_left

from oracy_inference.schema.report import Measure, Span
from oracy_inference.scoring.language.tokens import Token, tokens_of
from oracy_inference.scoring.phones import VOWELS, pronounce
from oracy_inference.scoring.sound.speech import Speech
from oracy_inference.scoring.sound.timing import english_seconds

_OPENS_CLAUSE = """although and because but if or since so then though unless until when whenever
where whereas which while who"""
OPENS_CLAUSE = frozenset(_OPENS_CLAUSE.split())
# Whisper often writes a comma where it hears a pause, but no clause ends with one of these.
NEEDS_MORE = frozenset({"a", "an", "the", "my", "your", "our", "their", "i", "very", "and", "but"})


def flow_measures(speech: Speech, tokens: list[Token]) -> dict[Measure, float]:
    """`tokens` holds no fillers."""
    total = sum(syllables(token.text) for token in tokens)
    runs = [burst for burst in speech.bursts if _has_words(speech, burst)]
    between = [
        _is_clause_border(before, after)
        for before, after in _around_pauses(speech.pauses, tokens)
        if speech.is_english(Span(before.word.end, after.word.start))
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


def syllables(word: str) -> int:
    return sum(phone in VOWELS for phone in pronounce(word))


def _has_words(speech: Speech, burst: Span) -> bool:
    return not all(token.is_filler for token in tokens_of(speech.words_in(burst)))


def _around_pauses(pauses: list[Span], tokens: list[Token]) -> list[tuple[Token, Token]]:
    starts = [token.word.start for token in tokens]
    following = (bisect_left(starts, (pause.start + pause.end) / 2) for pause in pauses)
    return [(tokens[place - 1], tokens[place]) for place in following if 0 < place < len(tokens)]


def _is_clause_border(before: Token, after: Token) -> bool:
    return before.text not in NEEDS_MORE and (before.closes or after.text in OPENS_CLAUSE)
