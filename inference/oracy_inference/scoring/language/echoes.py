"""Tries whether the sound before a word is that word, or its beginning, said once already."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from rapidfuzz.distance import Levenshtein

from oracy_inference.schema.report import Span
from oracy_inference.scoring.alignment import best_phones, force_align, path_log_probability
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.placing import PlacedWord

LONGEST_REPEAT_WORDS = 3
FEWEST_PHONES = 2
CUT_OFF_PHONES = 2  # learners drop the last sound of a whole word too
LONGEST_WINDOW_ROWS = 500
LIKELIER_BY = 3.5  # as a logarithm
CLEAR_PHONE = 0.25
SHORTEST_BREAK_SECONDS, LONGEST_BREAK_SECONDS = 0.15, 1.5
PHONE_MARGIN_SECONDS = 0.1


@dataclass(frozen=True)
class Echo:
    span: Span  # the first time
    words: int  # 0 if the first word was cut off
    likelier_by: float


@dataclass(frozen=True)
class Fit:
    log_likelihood: float
    rows: np.ndarray  # [phones]: where each starts
    clarity: np.ndarray  # [phones]: the best probability of each


def echo_before(track: PhoneTrack, words: Sequence[PlacedWord], place: int) -> Echo | None:
    before, following = (
        words[max(place - 1, 0) : place],
        words[place : place + LONGEST_REPEAT_WORDS + 1],
    )
    rows = slice((before or following)[0].rows.start, following[-1].rows.stop)
    if rows.stop - rows.start > LONGEST_WINDOW_ROWS:
        return None
    sound = track.log_probability[rows]
    lead, rest = (list(chain(*(word.phones for word in part))) for part in (before, following))
    ends = list(accumulate(len(word.phones) for word in following[:LONGEST_REPEAT_WORDS]))
    fits = _fits_by_length(sound, lead, rest, [*range(1, ends[0]), *ends])
    if not fits or not (plain := _fit(sound, lead + rest)):
        return None
    length, fit = max(fits.items(), key=lambda each: each[1].log_likelihood)
    both = slice(len(lead), len(lead) + 2 * length)
    first, again = track.time[rows][fit.rows[both]].reshape(2, length).tolist()
    likelier_by = fit.log_likelihood - plain.log_likelihood
    if (
        likelier_by < LIKELIER_BY
        or fit.clarity[both].reshape(2, length).mean(axis=1).min() < CLEAR_PHONE
        or not SHORTEST_BREAK_SECONDS <= again[0] - first[-1] <= LONGEST_BREAK_SECONDS
    ):
        return None
    start, end = max(first[0] - PHONE_MARGIN_SECONDS, 0.0), first[-1] + PHONE_MARGIN_SECONDS
    whole_words = 0 if length <= ends[0] - CUT_OFF_PHONES else bisect_left(ends, length) + 1
    return Echo(Span(round(start, 2), round(end, 2)), whole_words, likelier_by)


def _fits_by_length(
    sound: np.ndarray, lead: list[int], rest: list[int], lengths: list[int]
) -> dict[int, Fit]:
    """With so many phones of `rest` said twice. Counting edits rules most out without aligning."""
    heard = best_phones(sound)[0].tolist()
    plain_edits = Levenshtein.distance(lead + rest, heard)
    return {
        length: fit
        for length in lengths
        if length >= FEWEST_PHONES
        and Levenshtein.distance(phones := lead + rest[:length] + rest, heard) < plain_edits
        and (fit := _fit(sound, phones))
    }


def _fit(sound: np.ndarray, phones: list[int]) -> Fit | None:
    if (path := force_align(sound, phones)) is None:
        return None
    likelihood = path_log_probability(sound, phones, path)
    spikes = np.flatnonzero(path >= 0)
    firsts = np.flatnonzero(np.diff(path[spikes], prepend=-1))
    clarity = np.exp(np.maximum.reduceat(likelihood[spikes], firsts))
    return Fit(float(likelihood.sum()), spikes[firsts], clarity)
