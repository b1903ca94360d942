"""A person's own neutral face or voice, found without labels, and logits measured against it.

Logits are [n, classes], and class 0 is neutral. `population` holds those of many people at rest.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax
from sklearn.svm import OneClassSVM

from oracy_inference.schema.estimate import Neutral

ROUNDS = 5
OUTLIER_SHARE = 0.1
KERNEL_SHARPNESS = 0.03
SPREAD_FLOOR = 0.05  # of the mean variance, so that no direction is trusted without limit
# A row is not neutral where an emotion is over twice as likely, however usual it is otherwise.
LARGEST_LEAD = 0.7
FEWEST_SECONDS = 2.0
HALF_TRUSTED_SECONDS = 24.0
# More of one recording tells only of that day and that microphone.
MOST_SECONDS = 30.0
# The odds between neutral and an emotion change by at most e to this power.
LARGEST_SHIFT = 1.5
# Where one emotion outlasts the neutral rows this many times, those are only its faint moments.
MOST_OUTLASTED = 5.0


def find_neutral(
    logits: np.ndarray,
    seconds: np.ndarray,
    population: np.ndarray,
    earlier: Sequence[Neutral],
    displacements: np.ndarray | None = None,
) -> Neutral | None:
    """This recording's own share of the baseline. `seconds` [n] is duration times quality.

    Normalises, takes the rows that lie among the population's as neutral, and starts again from
    their mean. `displacements` [classes, classes] is how far each emotion lies from neutral.
    With them, a row of another emotion is moved back by that much, and so has a say too.
    """
    known = np.isfinite(logits).all(axis=1) & (seconds > 0)
    logits, seconds = _centred(logits[known]), seconds[known]
    if seconds.sum() < FEWEST_SECONDS:
        return None
    region = _NeutralRegion(population)
    # Judged before this recording has had its say, so that it cannot talk itself into neutral.
    corrected = normalised(logits, population, earlier)
    time_in = np.bincount(corrected.argmax(axis=1), seconds, logits.shape[1])
    found = None
    for _ in range(ROUNDS):
        chances = softmax(corrected, axis=1)
        back = 0 if displacements is None else chances @ displacements
        inside = seconds * region.holds(corrected - back)
        if inside @ chances[:, 0] < max(FEWEST_SECONDS, time_in[1:].max() / MOST_OUTLASTED):
            return None
        # Or the faint beginnings of emotions would drag the mean their way.
        weights = inside * softmax(corrected - back, axis=1)[:, 0]
        mean = np.average(_centred(logits - back), axis=0, weights=weights)
        found = Neutral(mean.tolist(), float(weights.sum()))
        corrected = normalised(logits, population, [found, *earlier])
    return found


def normalised(
    logits: np.ndarray, population: np.ndarray, neutrals: Sequence[Neutral]
) -> np.ndarray:
    """As if the person's neutral were the population's, so far as there is evidence of it."""
    seconds = np.minimum([neutral.seconds for neutral in neutrals], MOST_SECONDS)
    if not seconds.any():
        return logits
    own = np.average([neutral.mean for neutral in neutrals], axis=0, weights=seconds)
    trust = seconds.sum() / (seconds.sum() + HALF_TRUSTED_SECONDS)
    shift = trust * (population.mean(axis=0) - own)
    shift = _centred((shift - shift[0]).clip(-LARGEST_SHIFT, LARGEST_SHIFT))
    return np.asarray(logits + shift, logits.dtype)


class _NeutralRegion:
    def __init__(self, population: np.ndarray) -> None:
        variances, axes = np.linalg.eigh(np.cov(_centred(population), rowvar=False))
        self._whiten = axes / np.sqrt(variances + SPREAD_FLOOR * variances.mean())
        self._svm = OneClassSVM(nu=OUTLIER_SHARE, gamma=KERNEL_SHARPNESS)
        self._svm.fit(_centred(population) @ self._whiten)

    def holds(self, logits: np.ndarray) -> np.ndarray:
        inside = self._svm.predict(_centred(logits) @ self._whiten) > 0
        return np.asarray(inside & (logits.max(axis=1) - logits[:, 0] <= LARGEST_LEAD))


def _centred(logits: np.ndarray) -> np.ndarray:
    """Adding the same to all of a row's logits means nothing."""
    return np.asarray(logits - logits.mean(axis=-1, keepdims=True, dtype=np.float64))
