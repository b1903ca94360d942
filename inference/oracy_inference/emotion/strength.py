"""From a measurement on a track's rows to the strength of a sign."""

import numpy as np


def ramp(values: np.ndarray, none: float, full: float) -> np.ndarray:
    """0 at `none`, 1 at `full`, and a straight line between."""
    return np.asarray(np.clip((values - none) / (full - none), 0, 1))


def running_share(holds: np.ndarray, rows: int) -> np.ndarray:
    """Over an odd number of rows. Beyond the ends, nothing holds."""
    return np.convolve(holds, np.ones(rows) / rows)[rows // 2 :][: len(holds)]


def bell(offsets: np.ndarray, deviation: float) -> np.ndarray:
    """A Gaussian that is 1 at its middle."""
    return np.asarray(np.exp(-((offsets / deviation) ** 2) / 2))
