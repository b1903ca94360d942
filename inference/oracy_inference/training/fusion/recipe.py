"""`oracy train fusion`. The face and voice networks come first: this fits to what they give."""

from pathlib import Path

import numpy as np
import torch

from oracy_inference.emotion.networks.fusion import ALL_STAGES, FusionNetwork, Layout, Stages
from oracy_inference.schema.emotions import Emotion
from oracy_inference.training.fusion.fitting import Batch, class_balance, fit_fusion
from oracy_inference.training.fusion.material import Material, gather_material
from oracy_inference.training.fusion.sequences import CLASSES, WIDTHS, Composer, Fault, Sequences

SEQUENCES = 6000
STEPS = 1000
BATCH = 32
MISSING_CHANCE = 0.2  # for each channel
LOGIT_NOISE = 0.5
QUALITY_SCALES = (0.6, 1.15)
# Most of a lesson is neutral, and the calibration keeps that.
SHARES = dict.fromkeys(CLASSES, 1.0) | {
    Emotion.NEUTRAL: 4.0,
    Emotion.HAPPY: 1.5,
    Emotion.BORED: 0.4,
}


def train(data: Path, out: Path, seed: int) -> None:
    fit(gather_material(data, "train", seed), seed).save(out)


def compose_for_training(material: Material, seed: int, *, with_faults: bool = True) -> Sequences:
    faults = [Fault.NONE, *Fault] if with_faults else [Fault.NONE]
    composer = Composer(material.faces, material.voices, np.random.default_rng(seed))
    return composer.compose(SEQUENCES, SHARES, faults)


def fit(material: Material, seed: int, stages: Stages = ALL_STAGES) -> FusionNetwork:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    sequences = compose_for_training(material, seed, with_faults=stages.augmentation)

    def draw() -> Batch:
        chosen = sequences.take(random.integers(len(sequences), size=BATCH))
        if stages.augmentation:
            _unsettle(chosen, random)
        return chosen.as_batch()

    fusion = FusionNetwork(Layout(WIDTHS, [str(each) for each in CLASSES]), stages)
    fit_fusion(fusion, draw, class_balance(torch.tensor(sequences.labels), len(CLASSES)), STEPS)
    return fusion


def _unsettle(sequences: Sequences, random: np.random.Generator) -> None:
    """As other people, cameras and microphones would. A channel may be lost, but not both."""
    count = len(sequences)
    lost = random.uniform(size=count) // MISSING_CHANCE
    for index, readings in enumerate(sequences.readings.values()):
        logits, quality = readings[..., :-1], readings[..., -1]
        logits += random.normal(0, LOGIT_NOISE, (count, 1, logits.shape[-1]))
        quality *= random.uniform(*QUALITY_SCALES, (count, 1))
        quality[lost == index] = 0
