"""Fits the voice network by linear discriminant analysis, and calibrates it on unseen speakers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
import torch
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from oracy_inference.emotion.networks.voice import NEUTRAL_ROWS, VoiceNetwork
from oracy_inference.perception.sound.prosody import PROSODY_FEATURES
from oracy_inference.perception.sound.tones import LAYER_WIDTH, VOICE_FEATURES
from oracy_inference.schema.emotions import VOICE_EMOTIONS
from oracy_inference.training.data import DataError
from oracy_inference.training.voice.corpora import COLUMN
from oracy_inference.training.voice.takes import Take
from oracy_inference.training.work import with_progress

UNLABELLED, NEUTRAL, CLASSES = -1, 0, len(VOICE_EMOTIONS)
FEWEST_ACTORS = 4
NEVER = -20.0
SHRINKAGE = 1.5
# More makes fewer learners sound troubled, but dulls the emotions of an unknown corpus.
LEARNERS_WEIGHT = 0.15
# Shrinkage holds a feature back less, the larger it is.
EMPHASIS = np.repeat(
    np.array([1.0, 0.6, 3.0], np.float32),
    [VOICE_FEATURES - LAYER_WIDTH - PROSODY_FEATURES, LAYER_WIDTH, PROSODY_FEATURES],
)


@dataclass(frozen=True)
class Examples:
    """One row for each passage."""

    features: np.ndarray
    label: np.ndarray
    speaker: np.ndarray
    corpus: np.ndarray

    @classmethod
    def of(cls, takes: Sequence[Take]) -> Self:
        said = [take.spoken for take in takes for _ in take.passages]
        return cls(
            np.array([passage.features for take in takes for passage in take.passages]),
            np.array([COLUMN[s.emotion] if s.emotion else UNLABELLED for s in said]),
            np.array([spoken.speaker for spoken in said]),
            np.array([spoken.corpus for spoken in said]),
        )

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


def has_enough_actors(examples: Examples) -> bool:
    return len(np.unique(examples.speaker[examples.label == NEUTRAL])) >= FEWEST_ACTORS


def fit_head(examples: Examples, learners_weight: float = LEARNERS_WEIGHT) -> VoiceNetwork:
    """Not yet calibrated. An emotion that no example shows is never read.

    Learners give no class its centre. How they differ from acted neutral speech only joins the
    scatter, the directions to be ignored. So sounding like a learner is no evidence of anything.
    """
    mean, scale = examples.features.mean(0), EMPHASIS / (examples.features.std(0) + 1e-4)
    features, acted = (examples.features - mean) * scale, examples.label != UNLABELLED
    centres = _centres(features[acted], examples.label[acted], examples.speaker[acted])
    shares = np.where(acted, 1 / acted.sum(), learners_weight / max((~acted).sum(), 1))
    features -= centres[np.where(acted, examples.label, NEUTRAL)]
    features *= np.sqrt(shares)[:, np.newaxis]
    scatter = features.T @ features
    scatter[np.diag_indices_from(scatter)] += SHRINKAGE
    weight = cho_solve(cho_factor(scatter), centres.T).T
    bias = -0.5 * (weight * centres).sum(axis=1)
    shown = np.isin(range(CLASSES), examples.label)
    weight = (weight - weight[shown].mean(axis=0)) * shown[:, np.newaxis]
    bias = np.where(shown, bias - bias[shown].mean(), NEVER)
    network = VoiceNetwork()
    values = {"mean": mean, "scale": scale, "head.weight": weight, "head.bias": bias}
    network.load_state_dict({name: torch.tensor(v) for name, v in values.items()}, strict=False)
    return network


def _centres(features: np.ndarray, label: np.ndarray, speaker: np.ndarray) -> np.ndarray:
    """[classes, features]. An emotion is measured against the same actor's other clips.

    A plain mean would put German into "bored" and one studio into "calm".
    """
    actors = speaker[:, np.newaxis] == np.unique(speaker)
    design = np.hstack([np.eye(CLASSES)[label], actors])
    effects = np.linalg.pinv(design)[:CLASSES].astype(np.float32) @ features
    return np.asarray(effects + (features - effects[label]).mean(axis=0))


@dataclass(frozen=True)
class Strangers:
    """Heads that each leave out one actor, and some of the learners."""

    heads: dict[str, VoiceNetwork]  # by the speaker left out; calibrated without them
    examples: Examples
    scores: np.ndarray  # of each example, by the head that left it out, before calibration

    @classmethod
    def fit(cls, examples: Examples, seed: int) -> Self:
        actors = np.unique(examples.speaker[examples.label != UNLABELLED])
        if not has_enough_actors(examples):
            raise DataError(f"Fitting needs neutral speech from at least {FEWEST_ACTORS} actors.")
        learners = np.setdiff1d(examples.speaker, actors)
        folds = [[actor, *learners[place :: len(actors)]] for place, actor in enumerate(actors)]
        scores, fitted = np.zeros((len(examples.label), CLASSES), np.float32), []
        for fold in with_progress("Leaving out each actor", folds, len(folds)):
            left_out = np.isin(examples.speaker, fold)
            head = fit_head(examples[~left_out])
            scores[left_out] = head.read(examples.features[left_out])
            fitted.append((fold, head, ~left_out))
        for _, head, others in fitted:
            calibrate(head, examples[others], scores[others], seed)
        return cls({who: head for fold, head, _ in fitted for who in fold}, examples, scores)

    def final_network(self, seed: int) -> VoiceNetwork:
        network = fit_head(self.examples)
        calibrate(network, self.examples, self.scores, seed)
        return network


def calibrate(network: VoiceNetwork, examples: Examples, scores: np.ndarray, seed: int) -> None:
    """By one temperature. `scores` are from heads that had not met the examples' speakers."""
    acted = examples.label != UNLABELLED
    label, scores = examples.label[acted], scores[acted]
    corpus = np.unique(examples.corpus[acted], return_inverse=True)[1]
    # An actor who was never asked for "calm" may well have been calm.
    ruled_out = np.full((corpus.max() + 1, CLASSES), -np.inf)
    ruled_out[corpus, label] = 0

    def loss(sharpness: float) -> float:
        logs = log_softmax(sharpness * scores + ruled_out[corpus], axis=1)
        return -float(logs[np.arange(len(label)), label].mean())

    sharpness = float(minimize_scalar(loss, bounds=(0.01, 10)).x)
    neutral = np.random.default_rng(seed).permutation(scores[label == NEUTRAL])
    with torch.no_grad():
        for emotion in np.unique(label):
            displacement = scores[label == emotion].mean(axis=0) - neutral.mean(axis=0)
            network.displacements[emotion] = torch.tensor(sharpness * displacement)
        network.head.weight *= sharpness
        network.head.bias *= sharpness
        network.neutral[:] = torch.tensor(sharpness * np.resize(neutral, (NEUTRAL_ROWS, CLASSES)))
