"""Where the sound of speech changes: loudness troughs, then a search with two sliding windows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from oracy_inference.rows import runs
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.transitions.spoken import Spoken

CONTOUR_ROWS = 5
THRESHOLD_DEVIATIONS = 0.5
FIRST_ROUND_STEP_ROWS = 12  # 0.4 s
FIRST_ROUND_STEPS = 2  # to each side
SECOND_ROUND_STEP_ROWS = 6
SECOND_ROUND_REACH_ROWS = 94  # 3 s
MOST_FALLS = 2
LEAST_VARIANCE = 0.05


@dataclass(frozen=True)
class Search:
    """Seconds are of speech, without its silences."""

    trough_seconds: float
    window_seconds: float
    threshold: float


SEARCH = Search(trough_seconds=0.3, window_seconds=4.0, threshold=0.075)


def sound_changes(spoken: Spoken, search: Search) -> list[float]:
    """Times on the recording's clock, in order."""
    window = round(search.window_seconds / VOICE_ROW_SECONDS)
    distance = cache(partial(divergence, spoken.features, window))
    found = {
        _first_round(distance, row, search.threshold)
        or _second_round(distance, row, search.threshold)
        for row in troughs(spoken.loudness_db, search.trough_seconds)
    }
    # Neighbouring troughs lead to the same change, a few rows apart.
    rows = np.array(sorted(row for row in found if row), int)
    near = np.searchsorted(rows, np.add.outer(rows, [-window, window]))
    return [
        float(spoken.time[row - 1 : row + 1].mean())
        for row, (first, after) in zip(rows, near, strict=True)
        if row == max(rows[first:after], key=distance)
    ]


def troughs(loudness_db: np.ndarray, shortest_seconds: float) -> Iterator[int]:
    """Both ends of each stretch that falls under the low threshold and stays under the high one."""
    contour = loudness_db[: len(loudness_db) // CONTOUR_ROWS * CONTOUR_ROWS]
    contour = contour.reshape(-1, CONTOUR_ROWS).mean(axis=1)
    middle, margin = loudness_db.mean(), THRESHOLD_DEVIATIONS * loudness_db.std()
    for first, after in runs(contour < middle + margin):
        low = first + np.flatnonzero(contour[first:after] < middle - margin)
        if len(low) and (after - low[0]) * CONTOUR_ROWS * VOICE_ROW_SECONDS >= shortest_seconds:
            yield from (int(low[0]) * CONTOUR_ROWS, int(after) * CONTOUR_ROWS)


def divergence(features: np.ndarray, window: int, row: int) -> float:
    """The mean symmetric KL between Gaussians of the rows on either side. 0 if they run out."""
    if not window <= row <= len(features) - window:
        return 0.0
    sides = features[row - window : row + window].reshape(2, window, -1)
    apart = np.diff(sides.mean(axis=1), axis=0) ** 2
    variances = sides.var(axis=1) + LEAST_VARIANCE
    return float(np.mean((variances + apart) / variances[::-1]) - 1)


def _first_round(distance: Callable[[int], float], row: int, threshold: float) -> int | None:
    steps = range(-FIRST_ROUND_STEPS, FIRST_ROUND_STEPS + 1)
    best = max((row + step * FIRST_ROUND_STEP_ROWS for step in steps), key=distance)
    return best if distance(best) > threshold else None


def _second_round(distance: Callable[[int], float], row: int, threshold: float) -> int | None:
    """Outwards in finer steps to the first point over the threshold, then on to its peak."""
    for reach in range(SECOND_ROUND_STEP_ROWS, SECOND_ROUND_REACH_ROWS, SECOND_ROUND_STEP_ROWS):
        start = max(row - reach, row + reach, key=distance)
        if distance(start) > threshold:
            return _climbed(distance, start, SECOND_ROUND_STEP_ROWS * (1 if start > row else -1))
    return None


def _climbed(distance: Callable[[int], float], row: int, step: int) -> int:
    best = row
    while abs(row - best) <= MOST_FALLS * abs(step):
        row += step
        best = max(best, row, key=distance)
    return best
