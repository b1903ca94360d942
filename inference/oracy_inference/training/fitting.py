"""What the recipes share of PyTorch."""

from collections.abc import Callable

import torch
from torch import nn


class Standardise(nn.Module):
    """To the mean and deviation of each column of `sample`."""

    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        self.mean = nn.Buffer(sample.mean(0))
        self.scale = nn.Buffer(1 / (sample.std(0) + 1e-4))

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        return (values - self.mean) * self.scale


def minimise(
    network: nn.Module,
    loss: Callable[[], torch.Tensor],
    steps: int,
    *,
    learning_rate: float,
    decay: float = 0.1,
) -> None:
    """`loss` draws a new batch at each call."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, learning_rate, steps, pct_start=0.1)
    network.train()
    for _ in range(steps):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()
        schedule.step()
    network.eval()
