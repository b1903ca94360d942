"""Finds where each of a list of words was said, in speech of any length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from rapidfuzz.distance import Levenshtein

from oracy_inference.schema.report import Span
from oracy_inference.schema.sound_tracks import PHONE_ROW_SECONDS
from oracy_inference.scoring.alignment import best_phones, force_align, path_log_probability
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import pronounce

# Alignment is quadratic, so it is done in stretches, parted where both sides plainly agree.
STRETCH_ROWS = 500
LONGEST_STRETCH_ROWS = 2000
AGREEING_PHONES = 2
# A phone's spike is shorter than the phone.
LEAD_ROWS, TRAIL_ROWS = 5, 9
REFUTED_ABOVE = 8.0  # the shortfall, for each phone, of a word that was never said


@dataclass(frozen=True)
class PlacedWord:
    """`rows` reach halfway to the words on each side, so together they cover the track."""

    span: Span
    rows: slice
    phones: tuple[int, ...]
    phone_rows: np.ndarray  # [phones]: the row at which each is clearest
    shortfall: float  # how much less likely its path is than the best one, as a logarithm

    @property
    def is_refuted(self) -> bool:
        return self.shortfall > REFUTED_ABOVE * len(self.phones)


def place_words(track: PhoneTrack, words: Sequence[str]) -> list[PlacedWord | None]:
    """`words` are as `spoken_words` gives them. None for one that has no sound, or no room."""
    sounded = [index for index, word in enumerate(words) if pronounce(word)]
    phones = [pronounce(words[index]) for index in sounded]
    placed: list[PlacedWord | None] = [None] * len(words)
    for some, rows in _stretches(track.log_probability, phones):
        for index, word in zip(sounded[some], _place(track, rows, phones[some]), strict=False):
            placed[index] = word
    return placed


def _stretches(
    log_probability: np.ndarray, words: list[tuple[int, ...]]
) -> Iterator[tuple[slice, slice]]:
    heard, heard_rows = best_phones(log_probability)
    expected = list(chain(*words))
    heard_at, agrees = np.zeros(len(expected), int), np.zeros(len(expected), bool)
    for block in Levenshtein.opcodes(expected, heard.tolist()):
        own = slice(block.src_start, block.src_end)
        heard_at[own] = np.linspace(block.dest_start, block.dest_end, own.stop - own.start, False)
        agrees[own] = block.tag == "equal"
    between = np.r_[0, (heard_rows[:-1] + heard_rows[1:] + 1) // 2, len(log_probability)]
    first_word = first_row = 0
    for word, phone in enumerate(np.cumsum([len(phones) for phones in words[:-1]], dtype=int), 1):
        row = int(between[heard_at[phone]])
        is_sure = (
            agrees[max(phone - AGREEING_PHONES, 0) : phone + AGREEING_PHONES].all()
            and heard_at[phone] == heard_at[phone - 1] + 1
        )
        if row - first_row >= (STRETCH_ROWS if is_sure else LONGEST_STRETCH_ROWS):
            yield slice(first_word, word), slice(first_row, row)
            first_word, first_row = word, row
    yield slice(first_word, len(words)), slice(first_row, len(log_probability))


def _place(track: PhoneTrack, rows: slice, words: list[tuple[int, ...]]) -> Iterator[PlacedWord]:
    log_probability, phones = track.log_probability[rows], list(chain(*words))
    if not phones or (path := force_align(log_probability, phones)) is None:
        return
    likelihood = path_log_probability(log_probability, phones, path)
    shortfall = np.r_[0, (log_probability.max(axis=1) - likelihood).cumsum()]
    spikes = np.flatnonzero(path >= 0)
    by_phone = np.split(spikes, np.flatnonzero(np.diff(path[spikes])) + 1)
    clearest = np.array([own[likelihood[own].argmax()] for own in by_phone])
    by_word = np.split(clearest, np.cumsum([len(word) for word in words[:-1]], dtype=int))
    first = 0
    for word, own, following in zip(words, by_word, [*by_word[1:], None], strict=True):
        after = len(path) if following is None else int(own[-1] + following[0] + 1) // 2
        region = slice(rows.start + first, rows.start + after)
        span = _span(track.time, rows.start + own, region)
        yield PlacedWord(span, region, word, rows.start + own, shortfall[after] - shortfall[first])
        first = after


def _span(time: np.ndarray, spikes: np.ndarray, region: slice) -> Span:
    start = max(time[spikes[0]] - LEAD_ROWS * PHONE_ROW_SECONDS, time[region.start])
    end = min(time[spikes[-1]] + TRAIL_ROWS * PHONE_ROW_SECONDS, time[region.stop - 1])
    return Span(round(float(start), 2), round(float(end) + PHONE_ROW_SECONDS, 2))
