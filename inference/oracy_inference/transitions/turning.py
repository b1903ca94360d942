"""The reading in which changes are looked for, and the turning points of its curve."""

import numpy as np
from scipy.special import softmax

from oracy_inference.rows import latest, within
from oracy_inference.schema.estimate import Curve
from oracy_inference.transitions.lasting import known_steps

LINGER_STEPS = 4  # a channel that has gone still colours the fused curve for this long
LEAST_BEND = 0.03


def reading_of(curve: Curve) -> np.ndarray:
    """[steps, columns]: square roots of probabilities, so that distances are Hellinger's.

    The fused curve moves when a channel comes or goes, so each mix of channels has columns of its
    own. The voice has some too, for it tells apart emotions that the fused curve does not.
    """
    seen, heard = ~np.isnan(curve.face[:, :1]), ~np.isnan(curve.voice[:, :1])
    in_view, talking = (within(known[:, 0], LINGER_STEPS)[:, np.newaxis] for known in (seen, heard))
    mixes = (seen & ~talking, heard & ~in_view, seen & heard)
    fused = [np.where(mix, curve.probabilities, np.nan) for mix in mixes]
    return np.asarray(np.sqrt(np.hstack([*fused, softmax(curve.voice, axis=1)])))


def turning_points(reading: np.ndarray) -> list[int]:
    """The steps at which the size of the second difference peaks. Unknown steps are passed over."""
    known = known_steps(reading)
    slope = np.nan_to_num(np.diff(_held(reading[known]), axis=0))
    steepness = np.linalg.norm(slope, axis=1)
    bend = np.r_[0, np.linalg.norm(np.diff(slope, axis=0), axis=1), 0]
    peaks = np.flatnonzero(bend[1:-1] >= np.maximum(np.maximum(bend[:-2], bend[2:]), LEAST_BEND))
    # A curve bends both into a rise and out of it. The change is on the steeper side.
    return list(map(int, known[peaks + 1 + (steepness[peaks + 1] > steepness[peaks])]))


def _held(reading: np.ndarray) -> np.ndarray:
    """Each column keeps its last value while it is unknown."""
    return np.take_along_axis(reading, latest(~np.isnan(reading)), axis=0)
