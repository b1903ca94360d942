"""Reads an expression from a face crop. `docs/models/face.md` is its card."""

from functools import cache

import numpy as np
import torch
from torch import nn

from oracy_inference.emotion.networks.attention import PoseAttention
from oracy_inference.emotion.networks.files import load_weights
from oracy_inference.emotion.networks.resnet import DEEP_CHANNELS, MIDDLE_CHANNELS, Trunk
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.schema.emotions import FACE_EMOTIONS
from oracy_inference.weights import FACE_FILE

MAP_CELLS = 6
TRUNK_PIXELS = 8 * MAP_CELLS
CHANNELS = 256
NEUTRAL_FACES = 200
FLAT_DEVIATION = 2.0  # grey levels; without it, a blank crop's noise is stretched into a face
MAX_DEVIATIONS = 3.5
CPU_BATCH, CUDA_BATCH = 8, 256  # on a CPU, larger batches fall out of the cache


def standardised(crops: torch.Tensor, pixels: int) -> torch.Tensor:
    """[n, 1, pixels, pixels], each of the same brightness and contrast whatever the light."""
    pictures = crops[:, None].float()
    # Measured from brows to mouth: a bright wall would otherwise flatten a dark face.
    margin = crops.shape[-1] // 4
    inner = pictures[..., margin : -margin // 2, margin:-margin]
    deviation, mean = torch.std_mean(inner, (2, 3), keepdim=True)
    pictures = (pictures - mean) / (deviation + FLAT_DEVIATION)
    pictures = pictures.clamp(-MAX_DEVIATIONS, MAX_DEVIATIONS)
    enlarged: torch.Tensor = nn.functional.interpolate(pictures, pixels, mode="bilinear")
    return enlarged


def mirrored(crops: torch.Tensor, keypoints: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    middle, pairs = keypoints.tensor_split([Keypoint.LEFT_SHOULDER], 1)
    swapped = torch.cat([middle, pairs.unflatten(1, (-1, 2)).flip(2).flatten(1, 2)], 1)
    return crops.flip(2), torch.cat([1 - swapped[..., :1], swapped[..., 1:]], 2)


class FaceNetwork(nn.Module):
    """`neutral` holds its logits for neutral faces that it was not fitted on."""

    def __init__(self, *, multi_scale: bool = True) -> None:
        super().__init__()
        self.multi_scale = multi_scale
        self.trunk = Trunk()
        self.join = nn.Sequential(
            nn.Conv2d(DEEP_CHANNELS + multi_scale * MIDDLE_CHANNELS, CHANNELS, 1, bias=False),
            nn.BatchNorm2d(CHANNELS),
            nn.ReLU(),
        )
        self.attention = PoseAttention(MAP_CELLS)
        self.head = nn.Linear(CHANNELS, len(FACE_EMOTIONS))
        self.temperature = nn.Buffer(torch.ones(()))
        self.neutral = nn.Buffer(torch.zeros(NEUTRAL_FACES, len(FACE_EMOTIONS)))
        self.to(memory_format=torch.channels_last)

    def feature_map(self, crops: torch.Tensor, keypoints: torch.Tensor) -> torch.Tensor:
        """[n, CHANNELS, MAP_CELLS, MAP_CELLS]: the last map, after attention."""
        middle, maps = self.trunk(standardised(crops, TRUNK_PIXELS))
        if self.multi_scale:
            maps = torch.cat([nn.functional.avg_pool2d(middle, 2), maps], 1)
        guided: torch.Tensor = self.attention(self.join(maps), keypoints)
        return guided

    def classify(self, feature_map: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.head(feature_map.mean((2, 3)))
        return logits / self.temperature

    def forward(self, crops: torch.Tensor, keypoints: torch.Tensor) -> torch.Tensor:
        """Grey crops [n, s, s] of 0-255 and keypoints [n, 6, 3] to logits [n, FACE_EMOTIONS]."""
        logits = self.classify(self.feature_map(crops, keypoints))
        if self.training:
            return logits
        # A second look, in the mirror, errs a little differently.
        return (logits + self.classify(self.feature_map(*mirrored(crops, keypoints)))) / 2

    def read(self, crops: np.ndarray, keypoints: np.ndarray) -> np.ndarray:
        device = self.neutral.device
        size = CUDA_BATCH if device.type == "cuda" else CPU_BATCH
        logits = np.empty((len(crops), len(FACE_EMOTIONS)), np.float32)
        for start in range(0, len(crops), size):
            batch = slice(start, start + size)
            inputs = (torch.tensor(each[batch], device=device) for each in (crops, keypoints))
            with torch.no_grad():
                logits[batch] = self(*inputs).cpu().numpy()
        return logits


@cache
def served_face_network() -> FaceNetwork:
    return load_weights(FaceNetwork(), FACE_FILE)
