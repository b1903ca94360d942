"""Matches a block of sounds to a stretch of text, for a reader who may leap about or leave it.

A Viterbi search. Scores are log odds against speech that has nothing to do with the text.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from oracy_inference.scoring.reading.witnesses import Witnesses

OFF_TEXT = -1
MISSING_PHONE = 1.5
EXTRA_SOUND, EXTRA_AGREED_SOUND = 0.7, 2.0
# Speech that the witnesses dispute is more likely a weak reading than talk of something else.
OFF_TEXT_SOUND, OFF_TEXT_AGREED_SOUND = 0.2, -0.8
LEAVING = 7.0
LEAP_AHEAD, LEAP_BACK, LEAP_PER_WORD = 9.0, 12.0, 0.02


class Search:
    """A state is how many of the text's phones are behind the reader."""

    def __init__(
        self, heard: Witnesses, sounds: slice, words: Sequence[Sequence[int]], start: int
    ) -> None:
        phones, lengths = list(chain(*words)), list(map(len, words))
        self._borders = np.cumsum([0, *lengths])
        self._word_of_phone = np.repeat(np.arange(len(words)), lengths)
        self._fit = heard.fit[sounds][:, phones]
        self._extra = np.where(heard.is_agreed[sounds], EXTRA_AGREED_SOUND, EXTRA_SOUND)
        self._missing = MISSING_PHONE * np.arange(len(phones) + 1)
        self._distance = LEAP_PER_WORD * np.arange(len(words) + 1)
        # Best scores after each sound: once it is taken, then with phones missed, then with leaps.
        shape = len(self._fit) + 1, len(phones) + 1
        self._taken, self._missed, self._leapt = np.full((3, *shape), -np.inf)
        self._away = np.full((shape[0], len(words) + 1), -np.inf)
        self._taken[0, self._borders[start]] = 0
        self._move(0)
        off_text = np.where(heard.is_agreed[sounds], OFF_TEXT_AGREED_SOUND, OFF_TEXT_SOUND)
        for count, (fit, cost) in enumerate(zip(self._fit, off_text, strict=True), start=1):
            before, taken = self._leapt[count - 1], self._taken[count]
            np.subtract(before, self._extra[count - 1], out=taken)
            np.maximum(taken[1:], before[:-1] + fit, out=taken[1:])
            leaving = before[self._borders] - LEAVING
            self._away[count] = np.maximum(self._away[count - 1], leaving) - cost
            self._move(count)

    def _move(self, count: int) -> None:
        running = np.maximum.accumulate
        self._missed[count] = running(self._taken[count] + self._missing) - self._missing
        self._leapt[count] = self._missed[count]
        here, distance = self._at_borders(count), self._distance
        ahead = running(here + distance) - distance - LEAP_AHEAD
        back = running((here - distance)[::-1])[::-1] + distance - LEAP_BACK
        self._leapt[count, self._borders] = np.maximum(here, np.maximum(ahead, back))

    def _at_borders(self, count: int) -> np.ndarray:
        return np.asarray(np.maximum(self._missed[count, self._borders], self._away[count]))

    def best_path(self, *, is_last: bool) -> tuple[np.ndarray, np.ndarray]:
        """For each sound: its word or `OFF_TEXT`, and the evidence that it gives for the text."""
        count = len(self._fit)
        word, evidence = np.full(count, OFF_TEXT), np.zeros(count)
        state = int(self._borders[-1] if is_last else self._leapt[count].argmax())
        while count:
            if self._leapt[count, state] > self._missed[count, state]:
                border = self._leapt_from(count, int(np.searchsorted(self._borders, state)))
                state = int(self._borders[border])
                if self._away[count, border] > self._missed[count, state]:
                    count = self._left_at(count, border)
                    continue
            reached = state
            state = int((self._taken[count, : state + 1] + self._missing[: state + 1]).argmax())
            count -= 1
            before, gain = self._leapt[count], -self._extra[count]
            missed = MISSING_PHONE * (reached - state)
            if state and before[state - 1] + self._fit[count, state - 1] >= before[state] + gain:
                state -= 1
                word[count], gain = self._word_of_phone[state], self._fit[count, state]
            evidence[count] = gain - missed
        return word, evidence

    def _leapt_from(self, count: int, border: int) -> int:
        cost = np.abs(self._distance - self._distance[border])
        cost[:border] += LEAP_AHEAD
        cost[border + 1 :] += LEAP_BACK
        return int((self._at_borders(count) - cost).argmax())

    def _left_at(self, count: int, border: int) -> int:
        count -= 1
        while self._away[count, border] > self._leapt[count, self._borders[border]] - LEAVING:
            count -= 1
        return count
