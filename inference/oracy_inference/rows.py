"""Searches along the rows of a track, for perception and scoring alike."""

import numpy as np


def within(holds: np.ndarray, rows: int) -> np.ndarray:
    """True wherever `holds` [n] is true at most `rows` rows away."""
    counts = np.convolve(holds, np.ones(2 * rows + 1))
    return np.asarray(counts[rows : rows + len(holds)] > 0)


def level_db(loudness_db: np.ndarray) -> float:
    """The upper quartile, which follows the vowels."""
    return float(np.percentile(loudness_db, 75))


def greatest_rise(opening: np.ndarray, closing: np.ndarray) -> tuple[int, int]:
    """The rows `first <= last` for which `closing[last] - opening[first]` is greatest."""
    last = int((closing - np.minimum.accumulate(opening)).argmax())
    return int(opening[: last + 1].argmin()), last


def runs(holds: np.ndarray) -> np.ndarray:
    """[runs, 2]: the first row of each run of true values, and the row after its last."""
    return np.flatnonzero(np.diff(holds, prepend=False, append=False)).reshape(-1, 2)


def latest(holds: np.ndarray) -> np.ndarray:
    """For each row of `holds` [n, ...], the last row so far at which it was true, or else 0."""
    return np.maximum.accumulate((np.arange(len(holds)) * holds.T).T)
