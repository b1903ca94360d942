"""The fusion network and its training, on made-up readings."""

import numpy as np
import pytest
import torch

from oracy_inference.emotion.networks.fusion import FusionNetwork
from oracy_inference.schema.emotions import FACE_EMOTIONS, VOICE_EMOTIONS
from oracy_inference.schema.report import Channel
from oracy_inference.training.fusion import evaluation, recipe
from oracy_inference.training.fusion.fitting import UNLABELLED, focal_loss, scatter_ratio
from oracy_inference.training.fusion.material import Material
from oracy_inference.training.fusion.sequences import Fault, Piece


def made_up_material(seed):
    """A spoilt channel is sure of a random emotion, so only its quality gives it away."""
    random = np.random.default_rng(seed)

    def pieces(names, faults):
        def reading(emotion, quality):
            logits = random.normal(size=len(names)) + [4 * (each == emotion) for each in names]
            return np.tile([*logits, quality], (4, 1))

        return [
            Piece(
                emotion,
                "sample",
                {Fault.NONE: reading(emotion, 1)}
                | {fault: reading(random.choice(names), 0.2) for fault in faults},
            )
            for emotion in evaluation.SEEN_AND_HEARD * 30
        ]

    return Material(
        pieces(FACE_EMOTIONS, [Fault.FACE_DARKENED, Fault.FACE_HIDDEN]),
        pieces(VOICE_EMOTIONS, [Fault.VOICE_DROWNED]),
    )


def test_a_fitted_gate_turns_from_the_spoilt_channel_and_beats_fixed_weights(monkeypatch):
    monkeypatch.setattr(recipe, "SEQUENCES", 300)
    monkeypatch.setattr(recipe, "STEPS", 200)
    monkeypatch.setattr(evaluation, "SEQUENCES", 100)
    fusion = recipe.fit(made_up_material(0), 0, evaluation.STEP_BY_STEP)
    unseen = evaluation.compose_for_test(made_up_material(1), 0)
    figures = evaluation.against_fixed_weights(fusion, unseen)
    assert figures["gain"] > 0.05
    weights = {fault: each["face_weight"] for fault, each in figures["by_fault"].items()}
    assert weights["face_hidden"] < 0.4 < 0.5 < weights["voice_drowned"]


@torch.no_grad()
def test_a_missing_channel_has_no_weight_and_no_say():
    fusion = FusionNetwork.load().cpu()
    features = {name: torch.randn(1, 6, width) for name, width in fusion.layout.widths.items()}
    quality = {Channel.FACE: torch.zeros(1, 6), Channel.VOICE: torch.arange(6)[None] % 2.0}
    fused = fusion(features, quality)
    assert fused.weights[0].tolist() == [[0, 0], [0, 1]] * 3
    other_face = features | {Channel.FACE: -features[Channel.FACE]}
    assert torch.equal(fusion(other_face, quality).logits, fused.logits)


def test_the_focal_loss_discounts_what_is_easy_and_skips_what_is_unlabelled():
    logits = torch.tensor([[0.9, 0.1], [0.5, 0.5]]).log()
    loss = focal_loss(logits, torch.tensor([0, UNLABELLED]), torch.tensor([2.0, 1.0]))
    assert loss == pytest.approx(-2 * 0.1**2 * np.log(0.9), rel=1e-4)


def test_the_scatter_ratio_is_between_over_within():
    features = torch.tensor([[-3.0], [-1.0], [1.0], [3.0]])
    assert scatter_ratio(features, torch.tensor([0, 0, 2, 2])) == pytest.approx(4)
