"""The losses and the two stages of training, for emotions and for states alike."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import nn

from oracy_inference.emotion.networks.fusion import Fused, FusionNetwork
from oracy_inference.schema.report import Channel
from oracy_inference.training.fitting import minimise

UNLABELLED = -100
FOCUSING = 2
CONSISTENCY_WEIGHT = 0.5
GATE_PENALTY = 1e-4
SCATTER_MOMENTUM = 0.05
FIRST_STAGE_SHARE = 0.4
LEARNING_RATE = 1e-2
CALIBRATION_BATCHES = 20


@dataclass(frozen=True)
class Batch:
    """[sequences, steps, ...]"""

    features: dict[Channel, torch.Tensor]
    quality: dict[Channel, torch.Tensor]
    labels: torch.Tensor


def fit_fusion(
    fusion: FusionNetwork, draw: Callable[[], Batch], balance: torch.Tensor, steps: int
) -> None:
    def stage(share: float, *, joint: bool) -> None:
        minimise(
            fusion,
            lambda: fusion_loss(fusion, draw(), balance, joint=joint),
            round(share * steps),
            learning_rate=LEARNING_RATE,
            decay=0.02,
        )

    first_share = FIRST_STAGE_SHARE * fusion.stages.two_stage_training
    if first_share:
        stage(first_share, joint=False)
    stage(1 - first_share, joint=True)
    _calibrate(fusion, draw)


def class_balance(labels: torch.Tensor, classes: int) -> torch.Tensor:
    """A weight for each class, so that rare ones count as much as common ones."""
    counts = labels[labels != UNLABELLED].bincount(minlength=classes)
    return counts.sum() / (classes * counts.clamp(min=1))


def fusion_loss(
    fusion: FusionNetwork, batch: Batch, balance: torch.Tensor, *, joint: bool = True
) -> torch.Tensor:
    """First each channel learns to classify alone. Then they learn together, with the gate."""
    fused: Fused = fusion(batch.features, batch.quality)
    present = torch.stack([batch.quality[name] > 0 for name in fusion.layout.widths], dim=-1)
    labels = batch.labels[..., None].where(present, UNLABELLED)
    _note_scatter(fusion, fused.encoded.detach(), labels)
    classify = focal_loss if fusion.stages.focal_loss else nn.functional.cross_entropy
    weight = balance if fusion.stages.focal_loss else None
    loss = classify(fused.alone.flatten(end_dim=-2), labels.flatten(), weight)
    if not joint:
        return loss
    loss = loss + classify(fused.uncalibrated.flatten(end_dim=-2), batch.labels.flatten(), weight)
    if fusion.stages.consistency_loss:
        # As shares, since the weights add up to 1 and the certainties do not.
        certainty = fused.alone.detach().softmax(dim=-1).amax(dim=-1) * present
        wanted = nn.functional.normalize(certainty, p=1, dim=-1)
        loss = loss + CONSISTENCY_WEIGHT * (fused.weights - wanted).square().sum(dim=-1).mean()
    return loss + GATE_PENALTY * fusion.gate.weigh.weight.square().sum()


def focal_loss(logits: torch.Tensor, labels: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    labelled = labels != UNLABELLED
    surprise = nn.functional.cross_entropy(logits[labelled], labels[labelled], reduction="none")
    focused = weight[labels[labelled]] * (1 - (-surprise).exp()) ** FOCUSING * surprise
    return focused.sum() / max(len(focused), 1)


def scatter_ratio(features: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Of [n, width]: the scatter between the classes, over that within them."""
    members = nn.functional.one_hot(labels).float()
    centres = members @ (members.T @ features / members.sum(dim=0).clamp(min=1)[:, None])
    between = (centres - features.mean(dim=0)).square().sum()
    return between / ((features - centres).square().sum() + 1e-8)


def _note_scatter(fusion: FusionNetwork, encoded: torch.Tensor, labels: torch.Tensor) -> None:
    ratios = fusion.gate.scatter_ratio.clone()
    for channel, own_labels in enumerate(labels.unbind(dim=-1)):
        if (labelled := own_labels != UNLABELLED).any():
            ratio = scatter_ratio(encoded[..., channel, :][labelled], own_labels[labelled])
            ratios[channel] = ratios[channel].lerp(ratio.clamp(max=10), SCATTER_MOMENTUM)
    fusion.gate.scatter_ratio = ratios


def _calibrate(fusion: FusionNetwork, draw: Callable[[], Batch]) -> None:
    with torch.no_grad():
        batches = [draw() for _ in range(CALIBRATION_BATCHES)]
        logits = torch.cat([fusion(b.features, b.quality).uncalibrated for b in batches])
    logits, labels = logits.flatten(end_dim=-2), torch.cat([b.labels for b in batches]).flatten()
    fitted = nn.ParameterList([fusion.sharpness.clone(), fusion.prior.clone()])
    sharpness, prior = fitted

    def loss() -> torch.Tensor:
        # The penalty keeps a perfect fit to a few videos from turning into certainty.
        error = nn.functional.cross_entropy(sharpness * logits + prior, labels)
        return error + 0.01 * (sharpness - 1).square().sum()

    minimise(fitted, loss, 100, learning_rate=0.2, decay=0)
    fusion.sharpness, fusion.prior = sharpness.detach(), prior.detach()
