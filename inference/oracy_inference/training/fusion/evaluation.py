"""`oracy evaluate fusion`: the gate against fixed weights, and what each stage adds."""

from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import torch
from scipy.special import softmax

from oracy_inference.emotion.networks.fusion import ALL_STAGES, FusionNetwork, Stages
from oracy_inference.schema.emotions import FACE_EMOTIONS, VOICE_EMOTIONS, Emotion
from oracy_inference.schema.report import Channel
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import DataError
from oracy_inference.training.fusion.material import Material, gather_material
from oracy_inference.training.fusion.recipe import fit
from oracy_inference.training.fusion.sequences import CLASSES, WIDTHS, Composer, Fault, Sequences
from oracy_inference.training.statistics import rounded
from oracy_inference.training.work import with_progress

SEQUENCES = 2000
SEEN_AND_HEARD = [each for each in CLASSES if each in FACE_EMOTIONS]
FAULTS = [each for each in Fault if each != Fault.NONE]
FACE_WEIGHTS = np.linspace(0, 1, 1001)
LEAST_GAIN = 0.005  # refits with another seed differ by about this
STEP_BY_STEP = Stages(bilstm=False, attention=False)


def evaluate(data: Path, seed: int) -> Figures:
    fusion = FusionNetwork.load().cpu()
    if fusion.layout.classes != CLASSES:
        raise DataError("These weights are fitted to the five states. Use oracy evaluate emotion.")
    dev = compose_for_test(gather_material(data, "dev", seed), seed)
    figures = against_fixed_weights(fusion, dev)
    try:
        train = gather_material(data, "train", seed)
    except DataError as error:
        return figures | {"ablation": f"Not measured: {error}"}
    return figures | ablation(train, dev, seed)


def compose_for_test(material: Material, seed: int) -> Sequences:
    voices = [piece for piece in material.voices if piece.is_labelled]
    composer = Composer(material.faces, voices, np.random.default_rng(seed))
    return composer.compose(SEQUENCES, dict.fromkeys(SEEN_AND_HEARD, 1.0), FAULTS)


def against_fixed_weights(fusion: FusionNetwork, sequences: Sequences) -> Figures:
    """The fixed weight is searched on the very sequences that it is scored on, in its favour."""
    face, voice = (_probabilities(sequences, channel) for channel in WIDTHS)

    def fixed(weight: float) -> np.ndarray:
        return np.asarray((weight * face + (1 - weight) * voice).argmax(axis=-1))

    best = max(FACE_WEIGHTS, key=lambda weight: accuracy(fixed(weight), sequences))
    fused = guesses(fusion, sequences)
    return {
        "accuracy": rounded(accuracy(fused, sequences)),
        "best_fixed_weights": {
            "accuracy": rounded(accuracy(fixed(best), sequences)),
            "face_weight": rounded(best),
        },
        "gain": rounded(accuracy(fused, sequences) - accuracy(fixed(best), sequences)),
        "face_alone": rounded(accuracy(fixed(1), sequences)),
        "voice_alone": rounded(accuracy(fixed(0), sequences)),
        "by_fault": {
            str(fault): {
                "fused": rounded(accuracy(fused, sequences, fault)),
                "best_fixed_weights": rounded(accuracy(fixed(best), sequences, fault)),
                "face_weight": rounded(_face_weight(fusion, sequences, fault)),
            }
            for fault in FAULTS
        },
    }


def ablation(train: Material, dev: Sequences, seed: int) -> Figures:
    """Each line is a refit on the train rows."""
    variants = {
        "all": ALL_STAGES,
        "step_by_step": STEP_BY_STEP,
        **{each.name: replace(ALL_STAGES, **{each.name: False}) for each in fields(Stages)},
    }
    accuracies = {
        name: accuracy(guesses(fit(train, seed, stages), dev), dev)
        for name, stages in with_progress("Refitting", variants.items(), len(variants))
    }
    whole, step_by_step = accuracies.pop("all"), accuracies.pop("step_by_step")
    return {
        "gate_without_context": rounded(step_by_step),
        "all_stages_refitted": rounded(whole),
        "ablation": {
            name: {"without": rounded(value), "helps": whole - value >= LEAST_GAIN}
            for name, value in accuracies.items()
        },
    }


@torch.no_grad()
def guesses(fusion: FusionNetwork, sequences: Sequences) -> np.ndarray:
    """Before the calibration's prior, since here all classes are equally common."""
    batch = sequences.as_batch()
    logits = fusion(batch.features, batch.quality).uncalibrated
    return np.asarray(logits[..., : len(SEEN_AND_HEARD)].argmax(dim=-1))


def accuracy(guessed: np.ndarray, sequences: Sequences, fault: Fault | None = None) -> float:
    return float((guessed == sequences.labels)[_scored(sequences, fault)].mean())


def _scored(sequences: Sequences, fault: Fault | None) -> np.ndarray:
    """Steps in a pause are left out: there no weights are left to choose."""
    return sequences.speaking if fault is None else sequences.speaking & (sequences.faults == fault)


@torch.no_grad()
def _face_weight(fusion: FusionNetwork, sequences: Sequences, fault: Fault) -> float:
    batch = sequences.as_batch()
    weights = fusion(batch.features, batch.quality).weights[..., 0].numpy()
    return float(weights[_scored(sequences, fault)].mean())


def _probabilities(sequences: Sequences, channel: Channel) -> np.ndarray:
    """One network's own, over `SEEN_AND_HEARD`. They are 0 where it has read nothing."""
    readings = sequences.readings[channel]
    names = FACE_EMOTIONS if channel == Channel.FACE else VOICE_EMOTIONS
    own = dict(zip(names, np.moveaxis(softmax(readings[..., :-1], axis=-1), -1, 0), strict=True))
    own[Emotion.NEUTRAL] = own[Emotion.NEUTRAL] + own.get(Emotion.CALM, 0)
    shared = np.stack([own[each] for each in SEEN_AND_HEARD], axis=-1)
    was_read = readings.any(axis=-1, keepdims=True)
    return np.asarray(shared / shared.sum(axis=-1, keepdims=True) * was_read)
