"""Figures with intervals. People are resampled, since one person's clips err together."""

from collections.abc import Callable, Sequence

import numpy as np

RESAMPLES = 1000

Statistic = Callable[[np.ndarray], float]


def rounded(value: float) -> float | None:
    """None where there was nothing to measure, since JSON has no NaN."""
    return round(float(value), 3) if np.isfinite(value) else None


def mean(values: Sequence[float] | np.ndarray) -> float:
    return float(np.mean(values)) if len(values) else np.nan


def pearson(first: np.ndarray, second: np.ndarray) -> float:
    can_vary = len(first) > 2 and np.ptp(first) and np.ptp(second)
    return float(np.corrcoef(first, second)[0, 1]) if can_vary else np.nan


def with_interval(statistic: Statistic, speakers: Sequence[str], seed: int) -> dict[str, object]:
    """`statistic` takes indices into `speakers`. The interval holds 95% of the resamples."""
    names = np.array(speakers)
    people = [np.flatnonzero(names == name) for name in np.unique(names)]
    if not people:
        return {"value": None, "interval": None}
    draws = np.random.default_rng(seed).integers(len(people), size=(RESAMPLES, len(people)))
    values = np.array([statistic(np.concatenate([people[i] for i in draw])) for draw in draws])
    known = values[np.isfinite(values)]
    return {
        "value": rounded(statistic(np.arange(len(names)))),
        "interval": list(map(rounded, np.percentile(known, [2.5, 97.5]))) if known.size else None,
    }
