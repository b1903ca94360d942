"""A short rush, which shows only against the speaker's own speed."""

import numpy as np

from oracy_inference.rows import level_db, runs
from oracy_inference.schema.report import Span, Word
from oracy_inference.scoring.phones import pronounce, spoken_words
from oracy_inference.scoring.sound.speech import Speech, rows_in

RUSH_WORDS = 8
RUSH_SECONDS = 2.5
QUICKER_THAN_THE_REST = 1.5
LEAST_WORDS_PER_MINUTE = 140
REST_SECONDS = 4.0  # of voice, to know the usual speed
SOFTER_DB = 8.0


def phone_count(word: Word) -> int:
    return sum(map(len, map(pronounce, spoken_words(word.text))))


def rushes(speech: Speech, phrases: list[list[Word]]) -> list[list[Word]]:
    """In phones for each second of voice, as short words or few pauses would pass for speed."""
    words = [word for phrase in phrases for word in phrase]
    if len(words) < RUSH_WORDS:
        return []
    phrase_of = np.repeat(np.arange(len(phrases)), [len(phrase) for phrase in phrases])
    starts, ends = np.array([(word.start, word.end) for word in words]).T
    phones = np.cumsum([0, *map(phone_count, words)])
    voiced_starts, voiced_ends = _voice_so_far(speech, np.array([starts, ends]))

    first = np.arange(len(words))
    last = np.maximum(first + RUSH_WORDS - 1, np.searchsorted(ends, starts + RUSH_SECONDS))
    first, last = first[last < len(words)], last[last < len(words)]
    said, seconds = phones[last + 1] - phones[first], voiced_ends[last] - voiced_starts[first]
    # Voice that got no words is left out of the rest, or the rest would seem slow.
    rest_seconds = sum(burst.seconds for burst in speech.bursts if speech.words_in(burst)) - seconds
    is_rush = (
        (phrase_of[first] == phrase_of[last])
        & (rest_seconds >= REST_SECONDS)
        & (said * rest_seconds >= QUICKER_THAN_THE_REST * (phones[-1] - said) * seconds)
        & (60 * (last - first + 1) >= LEAST_WORDS_PER_MINUTE * (ends[last] - starts[first]))
    )
    rushed = np.zeros(len(words), bool)
    for opening, closing in zip(first[is_rush], last[is_rush], strict=True):
        rushed[opening : closing + 1] = True
    # Two rushes on either side of a long pause stay two.
    parts = np.split(rushed, np.flatnonzero(np.diff(phrase_of)) + 1)
    found = [
        phrase[opening:after]
        for phrase, part in zip(phrases, parts, strict=True)
        for opening, after in runs(part)
    ]
    # The detector trims a soft voice, which then seems quicker than it is.
    softest_db = level_db(speech.voice.loudness_db[speech.voice.speaking]) - SOFTER_DB
    return [rush for rush in found if _level_db(speech, rush) > softest_db]


def _level_db(speech: Speech, words: list[Word]) -> float:
    rows = rows_in(speech.voice.time, Span(words[0].start, words[-1].end))
    return level_db(speech.voice.loudness_db[rows])


def _voice_so_far(speech: Speech, times: np.ndarray) -> np.ndarray:
    """The seconds spent speaking before each of `times`."""
    totals = np.cumsum([0, *(burst.seconds for burst in speech.bursts)])
    edges = [edge for burst in speech.bursts for edge in (burst.start, burst.end)]
    return np.asarray(np.interp(times, edges, totals.repeat(2)[1:-1]))
