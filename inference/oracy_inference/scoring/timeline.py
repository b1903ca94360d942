"""From values on a track's clock to stretches of time and timeline lanes."""

import math

import numpy as np

from oracy_inference.schema.report import TIMELINE_STEP_SECONDS, Span


def stretches(
    time: np.ndarray, holds: np.ndarray, *, row_seconds: float, bridge: float, shortest: float
) -> list[Span]:
    """Stretches where `holds` [n] is true, joined over gaps of up to `bridge` seconds."""
    starts = time[holds]
    if not starts.size:
        return []
    # Half a row of slack, because frames do not fall exactly on the sampling grid.
    breaks = np.flatnonzero(np.diff(starts) > 1.5 * row_seconds + bridge)
    firsts, lasts = starts[np.r_[0, breaks + 1]], starts[np.r_[breaks, -1]] + row_seconds
    return [
        Span(round(float(first), 2), round(float(last), 2))
        for first, last in zip(firsts, lasts, strict=True)
        if last - first >= shortest
    ]


def step_count(duration: float) -> int:
    return max(1, math.ceil(duration / TIMELINE_STEP_SECONDS))


def lane(
    time: np.ndarray, values: np.ndarray, duration: float, *, fewest: int = 1
) -> list[float | None]:
    """The mean of `values` [n] in each timeline step, or None where under `fewest` are known."""
    steps = step_count(duration)
    known = ~np.isnan(values)
    step = np.clip(time[known] // TIMELINE_STEP_SECONDS, 0, steps - 1).astype(int)
    counts = np.bincount(step, minlength=steps)
    totals = np.bincount(step, weights=values[known], minlength=steps)
    return [
        round(float(total / count), 2) if count >= fewest else None
        for total, count in zip(totals, counts, strict=True)
    ]
