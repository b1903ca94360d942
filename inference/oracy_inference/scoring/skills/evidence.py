"""What the judge network is told about each passage of speech, and about each word.

Nothing here grows with the length of the recording, so a long talk cannot drift.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from oracy_inference.scoring.alignment import best_phones
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import BLANK, VOWELS
from oracy_inference.scoring.placing import PlacedWord

SHORTEST_PASSAGE_ROWS = 80
STALL_ROWS = 20  # with no new phone for longer, the speaker is pausing or dragging a sound out


@dataclass(frozen=True)
class Evidence:
    passages: np.ndarray  # [passages, facts], the last of which is 1 for a reading
    rows: np.ndarray  # [passages]: how long each is
    above_noise_db: np.ndarray  # [passages]
    words: np.ndarray  # [placed words, facts]
    passage_of_word: np.ndarray  # [placed words]


def gather_evidence(track: PhoneTrack, words: Sequence[PlacedWord], *, reading: bool) -> Evidence:
    """`reading`: the words are the text that was set, not the recogniser's guess. Needs a word."""
    of_words = np.array([_word_facts(track, word) for word in words], np.float32)
    middles = np.array([np.median(word.phone_rows) for word in words])
    borders = _passage_borders(track, middles)
    passage_of_word = np.searchsorted(track.borders[borders], middles, "right") - 1
    by_passage = np.split(of_words, np.flatnonzero(np.diff(passage_of_word)) + 1)
    parts = [PhoneTrack(track.utterances[first:after]) for first, after in pairwise(borders)]
    above_noise = np.array([_mean(p, [u.above_noise_db for u in p.utterances]) for p in parts])
    passages = np.array(
        [
            [*_sound_facts(part), decibels, *own.mean(axis=0), reading]
            for part, decibels, own in zip(parts, above_noise, by_passage, strict=True)
        ],
        np.float32,
    )
    return Evidence(
        passages=passages,
        rows=np.diff(track.borders[borders]),
        above_noise_db=above_noise,
        words=np.hstack([of_words, passages[passage_of_word]]),
        passage_of_word=passage_of_word,
    )


def _passage_borders(track: PhoneTrack, word_rows: np.ndarray) -> list[int]:
    """Indices of utterances. One too short to judge, or with no word, joins its neighbour."""
    words_before = np.searchsorted(word_rows, track.borders)
    borders = [0]
    for at in range(1, len(track.utterances)):
        sides = [borders[-1], at, -1]
        is_long = np.diff(track.borders[sides]).min() >= SHORTEST_PASSAGE_ROWS
        if is_long and np.diff(words_before[sides]).all():
            borders.append(at)
    return [*borders, len(track.utterances)]


def _mean(part: PhoneTrack, by_utterance: Sequence[float | np.ndarray]) -> np.ndarray:
    return np.asarray(np.average(np.array(by_utterance), axis=0, weights=np.diff(part.borders)))


def _sound_facts(part: PhoneTrack) -> list[float]:
    log_probability = part.log_probability
    heard, rows = best_phones(log_probability)
    doubt = -(np.exp(log_probability) * log_probability).sum(axis=1)
    stalls = np.maximum(np.diff(np.r_[0, rows, len(log_probability)]) - STALL_ROWS, 0)
    count = len(heard) + 1
    return [
        *_mean(part, [utterance.impression for utterance in part.utterances]),
        np.log(count / len(log_probability)),
        np.log((np.isin(heard, list(VOWELS)).sum() + 1) / len(log_probability)),
        np.log1p(doubt.sum() / count),
        doubt[rows].sum() / count,
        log_probability[rows, heard].sum() / count,
        np.sqrt(stalls.sum() / len(log_probability)),
    ]


def _word_facts(track: PhoneTrack, word: PlacedWord) -> list[float]:
    count = len(word.phones)
    at_spikes = track.log_probability[word.phone_rows]
    own = at_spikes[np.arange(count), word.phones]
    among_phones = own - np.logaddexp.reduce(at_spikes[:, BLANK + 1 :], axis=1)
    at_spikes[np.arange(count), word.phones] = -np.inf
    lead = own - at_spikes[:, BLANK + 1 :].max(axis=1)
    missing, mistaken = np.log1p(-own.clip(max=0)), np.log1p(-among_phones.clip(max=0))
    heard, _ = best_phones(track.log_probability[word.rows])
    return [
        *(missing.mean(), missing.max(), mistaken.mean(), mistaken.max(), np.exp(own).mean()),
        *(lead.mean(), lead.min(), np.log1p(word.shortfall), np.log1p(word.shortfall / count)),
        np.log(count),
        np.log((word.rows.stop - word.rows.start) / count),
        np.log((np.ptp(word.phone_rows) + 1) / count),
        np.log((len(heard) + 1) / (count + 1)),
    ]
