"""The range of a speaker's vocabulary."""

from oracy_inference.schema.report import Measure

VARIETY_WINDOW_WORDS = 40


def variety_measures(words: list[str]) -> dict[Measure, float]:
    """The share of different words falls as a talk goes on, so it is taken in equal windows."""
    measures: dict[Measure, float] = {Measure.DIFFERENT_WORDS: len(set(words))}
    different = [
        len(set(words[first : first + VARIETY_WINDOW_WORDS]))
        for first in range(len(words) - VARIETY_WINDOW_WORDS + 1)
    ]
    if different:
        share = sum(different) / len(different) / VARIETY_WINDOW_WORDS
        measures[Measure.WORD_VARIETY] = round(share, 2)
    return measures
