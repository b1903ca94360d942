"""Synthetic keypoints. FER+ shows no bodies, so these say nothing of a face's expression."""

import torch

from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.training.face.augment import sometimes, uniform

# Someone upright at a webcam, in shares of the face crop: x, y and confidence.
UPRIGHT = {
    Keypoint.HEAD: (0.5, 0.6, 1.0),
    Keypoint.NECK: (0.5, 1.55, 1.0),
    Keypoint.LEFT_SHOULDER: (1.45, 1.55, 1.0),
    Keypoint.RIGHT_SHOULDER: (-0.45, 1.55, 1.0),
    Keypoint.LEFT_HIP: (1.1, 4.2, 0.0),
    Keypoint.RIGHT_HIP: (-0.1, 4.2, 0.0),
}
DOUBTFUL, MISSING = 0.25, 0.25


def upright_bodies(count: int) -> torch.Tensor:
    """[count, 6, 3]."""
    return torch.tensor([UPRIGHT[point] for point in Keypoint]).repeat(count, 1, 1)


def varied_bodies(upright: torch.Tensor) -> torch.Tensor:
    """Leaning, slumped, showing their hips, doubtful or missing."""
    x, y, confidence = upright.split(1, -1)
    below_head = y - y[:, :1]
    x = x + below_head * uniform(x, -0.3, 0.3) + 0.04 * torch.randn_like(x)
    y = y + below_head * uniform(y, -0.3, 0.2) + 0.04 * torch.randn_like(y)
    confidence = sometimes(0.3, torch.ones_like(confidence), confidence)
    confidence = sometimes(DOUBTFUL, confidence * torch.rand_like(confidence), confidence)
    bodies = torch.cat([x, y, confidence], -1)
    return sometimes(MISSING, torch.zeros_like(bodies), bodies)
