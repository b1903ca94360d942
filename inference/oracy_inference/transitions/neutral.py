"""Long neutral stretches, by mixture models of how this person looks and sounds at rest."""

import math

import numpy as np
from sklearn.mixture import GaussianMixture

from oracy_inference.rows import runs, within
from oracy_inference.schema.estimate import Curve

FEWEST_EXAMPLES = 8
MOST_EXAMPLES = 400  # so that a long recording takes no longer to fit
MOST_COMPONENTS = 21
LEAST_VARIANCE = 0.25  # of a logit; the steps of one sentence are all alike
NEUTRAL_ABOVE_PERCENTILE = 2
SHORTEST_STEPS = 10  # 5 s
EDGE_STEPS = 2


def inside_neutral(curve: Curve) -> np.ndarray:
    """bool [steps]: in a long neutral stretch, and clear of its ends, where a change may lie.

    A still face does not rule out a change of voice, so every channel that is there must agree.
    """
    unusual = _is_unusual(curve.face) | _is_unusual(curve.voice)
    inside = np.zeros(len(unusual), bool)
    known = ~(np.isnan(curve.face[:, 0]) & np.isnan(curve.voice[:, 0]))
    for first, after in runs(within(known, EDGE_STEPS) & ~unusual):
        inside[first + EDGE_STEPS : max(after - EDGE_STEPS, 0)] = after - first >= SHORTEST_STEPS
    return inside


def mixture_by_aic(examples: np.ndarray) -> GaussianMixture:
    """Components are added for as long as they lower the AIC."""
    best = _fitted(examples, 1)
    for components in range(2, min(MOST_COMPONENTS, len(np.unique(examples, axis=0))) + 1):
        larger = _fitted(examples, components)
        if larger.aic(examples) >= best.aic(examples):
            break
        best = larger
    return best


def _is_unusual(logits: np.ndarray) -> np.ndarray:
    """bool [steps]. A talk need not start at rest, so it learns from the steps read as neutral."""
    unusual = ~np.isnan(logits[:, 0])
    known = logits[unusual].astype(float)
    examples = known[known.argmax(axis=1) == 0]
    if len(examples) >= FEWEST_EXAMPLES:
        examples = examples[:: math.ceil(len(examples) / MOST_EXAMPLES)]
        mixture = mixture_by_aic(examples)
        least = np.percentile(mixture.score_samples(examples), NEUTRAL_ABOVE_PERCENTILE)
        unusual[np.flatnonzero(unusual)] = mixture.score_samples(known) < least
    return np.asarray(unusual)


def _fitted(examples: np.ndarray, components: int) -> GaussianMixture:
    return GaussianMixture(
        components,
        covariance_type="diag",
        reg_covar=LEAST_VARIANCE,
        init_params="k-means++",
        random_state=0,
    ).fit(examples)
