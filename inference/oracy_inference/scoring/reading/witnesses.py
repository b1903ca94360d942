"""What was said, by two witnesses that have not seen the text: the transcript and the phones."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oracy_inference.scoring.language.tokens import Token, tokens_of
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import BLANK, PHONES
from oracy_inference.scoring.placing import PlacedWord, place_words
from oracy_inference.scoring.sound.speech import Speech

# Softened, the track gives a phone's look-alikes some credit.
SOFTENING = 0.6
TRACK_WEIGHT, TRANSCRIPT_WEIGHT, CHANCE_WEIGHT = 0.6, 0.3, 0.1
USUAL_SOUNDS = 200


@dataclass(frozen=True)
class Heard:
    token: Token
    placed: PlacedWord

    @property
    def text(self) -> str:
        return self.token.text

    @property
    def row(self) -> int:
        return int(self.placed.phone_rows[len(self.placed.phones) // 2])


@dataclass(frozen=True)
class Witnesses:
    """A sound is a phone that either witness reports."""

    log_probability: np.ndarray  # [rows, PHONES]
    words: list[Heard]
    rows: np.ndarray  # [sounds]
    fit: np.ndarray  # [sounds, PHONES]: log odds that it was an attempt at this phone
    is_audible: np.ndarray  # [sounds]: the track has a phone here
    is_agreed: np.ndarray  # [sounds]: the transcript has the same one

    def rows_of(self, sounds: range) -> range:
        """Halfway to the sounds on each side."""

        def border(sound: int) -> int:
            if sound == len(self.rows):
                return len(self.log_probability)
            return int(self.rows[sound - 1] + self.rows[sound] + 1) // 2 if sound else 0

        return range(border(sounds.start), border(sounds.stop))

    def clarity(self, sounds: range) -> float:
        """How far the witnesses agree: about 0.8 for a good reader, and 0.5 for a very weak one."""
        return float(self.is_agreed[sounds.start : sounds.stop].sum() / max(len(sounds), 1))

    @cached_property
    def overall_clarity(self) -> float:
        return self.clarity(range(len(self.rows)))

    def words_in(self, sounds: range) -> list[Heard]:
        rows = self.rows_of(sounds)
        first, after = (
            bisect_left(self.words, row, key=lambda word: word.row)
            for row in (rows.start, rows.stop)
        )
        return self.words[first:after]

    def shortfalls(self, rows: range, rivals: Sequence[Sequence[int]]) -> np.ndarray:
        """[rivals]: how much less likely each run of phones is than the best path, by CTC."""
        states = np.full((len(rivals), 2 * max(map(len, rivals)) + 1), BLANK)
        for own, phones in zip(states, rivals, strict=True):
            own[1 : 2 * len(phones) : 2] = phones
        stretch = self.log_probability[rows.start : rows.stop].astype(np.float32)
        before = np.pad(states, ((0, 0), (2, 0)))[:, :-2]
        leap = np.where(states == before, -np.inf, 0)
        best = np.full((len(rivals), states.shape[1] + 2), -np.inf)
        best[:, 2] = 0
        here, one_back, two_back = best[:, 2:], best[:, 1:-1], best[:, :-2]
        for emitted in (stretch - stretch.max(axis=1, keepdims=True))[:, states]:
            here[:] = np.maximum(np.maximum(here, one_back), two_back + leap) + emitted
        ends = np.arange(len(rivals)), [2 * len(phones) for phones in rivals]
        return np.asarray(-np.maximum(here[ends], one_back[ends]))


def call_witnesses(speech: Speech, track: PhoneTrack) -> Witnesses:
    tokens = tokens_of(speech.words)
    placed = place_words(track, [token.text for token in tokens])
    words = [Heard(token, at) for token, at in zip(tokens, placed, strict=True) if at]
    best = track.log_probability.argmax(axis=1)
    written = np.full(len(best), BLANK)
    for word in words:
        if not word.placed.is_refuted:
            written[word.placed.phone_rows] = word.placed.phones
    is_onset = np.diff(best, prepend=-1) != 0
    spike = is_onset.cumsum()
    is_unwritten = is_onset & (best != BLANK) & ~np.isin(spike, spike[written != BLANK])
    rows = np.flatnonzero((written != BLANK) | is_unwritten)
    best, written = best[rows], written[rows]
    fit = _fit(track.log_probability[rows], written)
    return Witnesses(track.log_probability, words, rows, fit, best != BLANK, best == written)


def _fit(log_probability: np.ndarray, written: np.ndarray) -> np.ndarray:
    """A phone that either witness reports fits well."""
    by_track = np.exp(SOFTENING * log_probability.astype(np.float32))
    by_track[:, BLANK] = 0
    by_track /= by_track.sum(axis=1, keepdims=True)
    by_transcript = np.where(written[:, None] == BLANK, by_track, np.eye(len(PHONES))[written])
    usual = (by_track.sum(axis=0) + USUAL_SOUNDS / len(PHONES)) / (len(written) + USUAL_SOUNDS)
    odds = (TRACK_WEIGHT * by_track + TRANSCRIPT_WEIGHT * by_transcript) / usual + CHANCE_WEIGHT
    return np.asarray(np.log(odds), np.float32)
