"""Fits the pose network to programmatic labels on real and augmented tracks."""

from pathlib import Path

import torch
from torch import nn

from oracy_inference.emotion.networks.files import save_weights
from oracy_inference.emotion.networks.pose import PoseNetwork
from oracy_inference.training.fitting import minimise
from oracy_inference.training.pose.takes import make_takes, real_stances
from oracy_inference.weights import POSE_FILE

TAKES = 6000
STEPS = 2500
BATCH = 16


def train(data: Path, out: Path, seed: int) -> None:
    sequences, labels = map(torch.from_numpy, make_takes(real_stances(data, "train"), TAKES, seed))
    torch.manual_seed(seed)
    network = PoseNetwork()

    def loss() -> torch.Tensor:
        batch = torch.randint(TAKES, (BATCH,))
        logits = network(sequences[batch])
        return nn.functional.binary_cross_entropy_with_logits(logits, labels[batch])

    minimise(network, loss, STEPS, learning_rate=5e-3)
    save_weights(network, out / POSE_FILE)
