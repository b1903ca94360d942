"""A spatio-temporal graph convolutional network (ST-GCN) over the six keypoints."""

from enum import IntEnum
from functools import cache

import torch
from torch import nn

from oracy_inference.emotion.networks.files import load_weights
from oracy_inference.emotion.posture import ROWS_PER_STEP, Input
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.weights import POSE_FILE

WIDTH = 24
TEMPORAL_KERNEL = 5
DILATIONS = (1, 1, 2, 3)  # together they see 3.5 s each way
INPUT_GAIN = 4.0  # a slump is a small part of a face size
BONES = (
    (Keypoint.HEAD, Keypoint.NECK),
    (Keypoint.NECK, Keypoint.LEFT_SHOULDER),
    (Keypoint.NECK, Keypoint.RIGHT_SHOULDER),
    (Keypoint.LEFT_SHOULDER, Keypoint.LEFT_HIP),
    (Keypoint.RIGHT_SHOULDER, Keypoint.RIGHT_HIP),
    (Keypoint.LEFT_HIP, Keypoint.RIGHT_HIP),
)


class PostureCue(IntEnum):
    """Each has a sigmoid of its own."""

    SLUMP = 0
    FIDGETING = 1


def normalised_adjacency() -> torch.Tensor:
    """D^-1/2 (A + I) D^-1/2."""
    links = torch.eye(len(Keypoint))
    for first, second in BONES:
        links[first, second] = links[second, first] = 1
    scale = links.sum(dim=1).rsqrt()
    return scale[:, None] * links * scale


class GraphLayer(nn.Module):
    """Takes and gives [batch, WIDTH, rows, 6]."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.adjacency = nn.Buffer(normalised_adjacency(), persistent=False)
        self.spatial = nn.Conv2d(WIDTH, WIDTH, 1)
        self.temporal = nn.Conv2d(
            WIDTH, WIDTH, (TEMPORAL_KERNEL, 1), padding="same", dilation=(dilation, 1)
        )

    def forward(self, nodes: torch.Tensor) -> torch.Tensor:
        mixed = torch.relu(self.spatial(nodes @ self.adjacency))
        return torch.relu(nodes + self.temporal(mixed))


class PoseNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Each keypoint has its own way in, since the graph layers cannot tell one from another.
        self.entry = nn.Parameter(torch.randn(len(Keypoint), len(Input), WIDTH) / len(Input) ** 0.5)
        self.layers = nn.Sequential(*map(GraphLayer, DILATIONS))
        self.head = nn.Linear(WIDTH, len(PostureCue))

    def forward(self, sequence: torch.Tensor) -> torch.Tensor:
        """[batch, rows, 6, len(Input)] to logits [batch, rows / ROWS_PER_STEP, len(PostureCue)]."""
        return self.classify(self.node_features(sequence))

    def node_features(self, sequence: torch.Tensor) -> torch.Tensor:
        """[batch, WIDTH, rows, 6]: each keypoint's own, before the graph layers mix them."""
        return torch.einsum("btki,kic->bctk", INPUT_GAIN * sequence, self.entry)

    def classify(self, nodes: torch.Tensor) -> torch.Tensor:
        pooled = self.layers(nodes).mean(dim=3).unflatten(2, (-1, ROWS_PER_STEP)).mean(dim=3)
        logits: torch.Tensor = self.head(pooled.transpose(1, 2))
        return logits


@cache
def served_pose_network() -> PoseNetwork:
    return load_weights(PoseNetwork(), POSE_FILE)
