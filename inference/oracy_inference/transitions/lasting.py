"""Of many candidates, keeps those at which a reading changes and stays changed."""

import heapq
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

SHORTEST_STEPS = 10  # 5 s
FEWEST_KNOWN_STEPS = 5
REACH_STEPS = 24  # so that a long talk cannot make a slight difference count
LEAST_CONTRAST = 5.0
LEAST_TYPICAL_DISTANCE = 0.3
LEAD_STEPS = 2
PLAY_STEPS = 4  # under half the shortest stretch, so that changes keep their order


def lasting_changes(reading: np.ndarray, candidates: Iterable[int]) -> list[int]:
    """The first step after each change. `reading` is [steps, columns], NaN where unknown.

    The weakest border between two stretches is dropped, again and again, until all are strong.
    """
    known = known_steps(reading)
    borders = _placed(known, candidates)
    earlier = dict(zip(borders, [0, *borders], strict=False))
    later = dict(pairwise([*borders, len(reading)]))
    queue: list[tuple[float, int, int, int]] = []

    def judge(step: int) -> None:
        first, after = earlier[step], later[step]
        sides = _sides(reading, first, step, after)
        contrast = _contrast(*sides)
        is_short = min(step - first, after - step) < SHORTEST_STEPS
        if is_short or contrast < LEAST_CONTRAST or not _differ_throughout(*sides):
            heapq.heappush(queue, (contrast, first, step, after))

    for step in earlier:
        judge(step)
    while queue:
        _, first, step, after = heapq.heappop(queue)
        if (earlier.get(step), later.get(step)) == (first, after):
            del earlier[step], later[step]
            if first in later:
                later[first] = after
                judge(first)
            if after in earlier:
                earlier[after] = first
                judge(after)

    def sharpest(step: int) -> int:
        """A gradual change bends the curve at its ends, but is best marked in its middle."""
        near = _placed(known, range(step - PLAY_STEPS, step + PLAY_STEPS + 1))
        return max(
            (each for each in near if abs(each - step) <= PLAY_STEPS),
            key=lambda each: _contrast(*_sides(reading, earlier[step], each, later[step])),
        )

    return list(map(sharpest, earlier))


def known_steps(reading: np.ndarray) -> np.ndarray:
    return np.flatnonzero(~np.isnan(reading).all(axis=1))


def _placed(known: np.ndarray, candidates: Iterable[int]) -> list[int]:
    """One in a gap goes to its middle or, if the gap is long, to just before the new reading."""
    following = np.unique(np.searchsorted(known, list(candidates)))
    following = following[(following > 0) & (following < len(known))]
    middles = (known[following - 1] + 1 + known[following]) // 2
    return list(map(int, np.maximum(middles, known[following] - LEAD_STEPS)))


def _sides(reading: np.ndarray, first: int, step: int, after: int) -> tuple[np.ndarray, np.ndarray]:
    """Only the columns that are known on both."""
    left = reading[max(first, step - REACH_STEPS) : step]
    right = reading[step : min(after, step + REACH_STEPS)]
    shared = ~(np.isnan(left).all(axis=0) | np.isnan(right).all(axis=0))
    return left[:, shared], right[:, shared]


def _contrast(left: np.ndarray, right: np.ndarray) -> float:
    """By how much the squared error falls when each side has a mean of its own."""
    before, since = (~np.isnan(left)).sum(axis=0), (~np.isnan(right)).sum(axis=0)
    apart = np.nansum(left, axis=0) / before - np.nansum(right, axis=0) / since
    return float(np.sum(apart**2 * before * since / (before + since)))


def _differ_throughout(left: np.ndarray, right: np.ndarray) -> bool:
    """One word or a passing smile moves the mean, but not the median."""
    if min(len(known_steps(left)), len(known_steps(right))) < FEWEST_KNOWN_STEPS:
        return False
    apart = np.nanmedian(left, axis=0) - np.nanmedian(right, axis=0)
    return bool(np.sum(apart**2) >= LEAST_TYPICAL_DISTANCE)
