"""Weighs the channels at each step, and reads the result in its context.

Shapes are [sequences, steps, ...]. A quality of 0 means that the channel is missing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
import torch
from safetensors import safe_open
from torch import nn

from oracy_inference.emotion.networks.files import load_weights, save_weights
from oracy_inference.schema.report import Channel
from oracy_inference.weights import FUSION_FILE, weights_file

WIDTH = 32
SMOOTHING = 0.3  # the newest step's share of the moving average
SMOOTHING_STEPS = 12  # older steps hold under 2% of it
ATTENTION_REACH = 8  # steps each way, so that time and memory stay linear
SCATTER_BIAS = 0.5
EVEN_GATE_CHANCE = 0.1
LEAST_CONFIDENCE = 0.02


class Layout(msgspec.Struct, frozen=True):
    widths: dict[Channel, int]
    classes: list[str]  # neutral first


@dataclass(frozen=True)
class Stages:
    """All are on, except in the ablation table."""

    data_quality: bool = True
    discriminability: bool = True
    smoothing: bool = True
    gate: bool = True
    bilstm: bool = True
    attention: bool = True
    focal_loss: bool = True
    consistency_loss: bool = True
    two_stage_training: bool = True
    augmentation: bool = True


ALL_STAGES = Stages()


class Fused(NamedTuple):
    logits: torch.Tensor  # [.., classes], calibrated
    uncalibrated: torch.Tensor
    weights: torch.Tensor  # [.., channels]; they add up to 1, or are all 0
    encoded: torch.Tensor  # [.., channels, WIDTH]
    alone: torch.Tensor  # [.., channels, classes]: each channel's own logits


class Gate(nn.Module):
    def __init__(self, channels: int, stages: Stages) -> None:
        super().__init__()
        self.stages = stages
        self.scatter_ratio = nn.Buffer(torch.ones(channels))  # between classes, over within them
        self.weigh = nn.Linear(2 * channels, channels)
        nn.init.zeros_(self.weigh.weight)
        nn.init.zeros_(self.weigh.bias)

    def forward(self, quality: torch.Tensor, certainty: torch.Tensor) -> torch.Tensor:
        present = quality > 0
        confidence = quality if self.stages.data_quality else present.float()
        if self.stages.discriminability:
            confidence = (confidence * (self.scatter_ratio - SCATTER_BIAS).sigmoid()).sqrt()
        else:
            certainty = torch.zeros_like(certainty)
        if self.stages.smoothing:
            confidence = moving_average(confidence, present)
        # As logarithms, so that a channel's weight can fall to nothing with its confidence.
        given = torch.cat(
            [confidence.clamp(min=LEAST_CONFIDENCE).log(), certainty], dim=-1
        ) * present.repeat(1, 1, 2)
        scores = self.weigh(given * self.stages.gate)
        if self.training:  # so that each channel learns to stand without the gate's help
            scores = scores * (torch.rand_like(scores[:, :1, :1]) >= EVEN_GATE_CHANCE)
        return scores.masked_fill(~present, -1e4).softmax(dim=-1) * present


def moving_average(values: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
    """Over the steps that are present, so that a pause does not count against the next word."""
    ages = torch.arange(SMOOTHING_STEPS - 1, -1, -1, device=values.device)

    def summed(each: torch.Tensor) -> torch.Tensor:
        padded = nn.functional.pad(each, (0, 0, SMOOTHING_STEPS - 1, 0))
        return padded.unfold(1, SMOOTHING_STEPS, 1) @ (1 - SMOOTHING) ** ages

    return summed(values * present) / summed(present.float()).clamp(min=1e-6)


class NearbyAttention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query = nn.Linear(WIDTH, WIDTH)
        self.by_distance = nn.Parameter(torch.zeros(2 * ATTENTION_REACH + 1))

    def forward(self, steps: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        def nearby(each: torch.Tensor) -> torch.Tensor:
            padded = nn.functional.pad(each, (0, 0, ATTENTION_REACH, ATTENTION_REACH))
            return padded.unfold(1, 2 * ATTENTION_REACH + 1, 1)

        around = nearby(steps)
        scores = (self.query(steps)[..., None] * around).sum(-2) / WIDTH**0.5 + self.by_distance
        shares = scores.masked_fill(~nearby(present)[..., 0, :], -1e4).softmax(dim=-1)
        return (around * shares[..., None, :]).sum(-1)


class FusionNetwork(nn.Module):
    def __init__(self, layout: Layout, stages: Stages = ALL_STAGES) -> None:
        super().__init__()
        self.layout, self.stages = layout, stages
        self.encoders = nn.ModuleList(nn.Linear(width, WIDTH) for width in layout.widths.values())
        self.gate = Gate(len(layout.widths), stages)
        self.bilstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.attention = NearbyAttention()
        self.classify = nn.Linear(WIDTH, len(layout.classes))
        # The focal loss leaves probabilities too even, and forgets how common each class is.
        self.sharpness = nn.Buffer(torch.ones(1))
        self.prior = nn.Buffer(torch.zeros(len(layout.classes)))

    def forward(
        self, features: Mapping[Channel, torch.Tensor], quality: Mapping[Channel, torch.Tensor]
    ) -> Fused:
        """A channel may bring more features than the layout has room for. The first are used."""
        layers = zip(self.layout.widths.items(), self.encoders, strict=True)
        encoded = torch.stack(
            [encode(features[channel][..., :width]) for (channel, width), encode in layers], dim=-2
        )
        qualities = torch.stack([quality[channel] for channel in self.layout.widths], dim=-1)
        alone = self.classify(encoded)
        weights = self.gate(qualities, alone.detach().softmax(dim=-1).amax(dim=-1))
        steps = (weights[..., None] * encoded).sum(dim=-2)
        if self.stages.bilstm:
            steps = steps + self.bilstm(steps)[0]
        if self.stages.attention:
            steps = (steps + self.attention(steps, qualities.amax(dim=-1, keepdim=True) > 0)) / 2
        logits = self.classify(steps)
        return Fused(self.sharpness * logits + self.prior, logits, weights, encoded, alone)

    def save(self, folder: Path) -> None:
        layout = msgspec.json.encode(self.layout).decode()
        save_weights(self, folder / FUSION_FILE, {"layout": layout})

    @classmethod
    def load(cls) -> Self:
        with safe_open(weights_file(FUSION_FILE), "pt") as file:
            layout = msgspec.json.decode(file.metadata()["layout"], type=Layout)
        return load_weights(cls(layout), FUSION_FILE)
