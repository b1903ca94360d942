"""Random changes to a batch of crops [n, s, s] of 0-255, on whichever device holds it."""

import math

import torch
from torch import nn

from oracy_inference.emotion.networks.face import mirrored

MAX_TURN = math.radians(15)
MAX_ZOOM = 1.18
MAX_SHIFT = 0.06
# The share of crops that get each change.
BLURRED, DARKENED, NOISY, COVERED = 0.1, 0.08, 0.12, 0.1


def uniform(like: torch.Tensor, low: float, high: float) -> torch.Tensor:
    """[n, 1, 1]: one draw for each crop."""
    return torch.empty(len(like), 1, 1, device=like.device).uniform_(low, high)


def sometimes(share: float, changed: torch.Tensor, unchanged: torch.Tensor) -> torch.Tensor:
    return torch.where(uniform(unchanged, 0, 1) < share, changed, unchanged)


def pixel_places(crops: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """x [1, s] and y [s, 1] of the pixels' centres, as shares of the crop."""
    side = crops.shape[-1]
    places = (torch.arange(side, device=crops.device) + 0.5) / side
    return places[None], places[:, None]


def resampled(crops: torch.Tensor, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    """Each pixel is taken from `x` and `y` [n, s, s]."""
    grid = 2 * torch.stack([x, y], -1) - 1
    return nn.functional.grid_sample(crops[:, None], grid, "bicubic", "border", False)[:, 0]


def augmented(crops: torch.Tensor, keypoints: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Float crops of 0-255, and the keypoints [n, 6, 3] moved with them."""
    crops, keypoints = _flipped(crops.float(), keypoints)
    crops, keypoints = _moved(crops, keypoints)
    crops = _relit(crops)
    crops = sometimes(COVERED, _covered(crops), crops)
    crops = sometimes(BLURRED, _blurred(crops), crops)
    crops = sometimes(DARKENED, crops * uniform(crops, 0.08, 0.5), crops)
    noise = torch.randn_like(crops) * crops.std((1, 2), keepdim=True) * uniform(crops, 0, 0.4)
    return sometimes(NOISY, crops + noise, crops).round().clamp(0, 255), keypoints


def _flipped(crops: torch.Tensor, keypoints: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    flip = uniform(crops, 0, 1) < 0.5
    other_crops, other_keypoints = mirrored(crops, keypoints)
    return torch.where(flip, other_crops, crops), torch.where(flip, other_keypoints, keypoints)


def _moved(crops: torch.Tensor, keypoints: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Turned, zoomed and shifted. Places are complex numbers, so that this is one product."""
    zoom = MAX_ZOOM ** uniform(crops, -1, 1)
    change = torch.polar(zoom, uniform(crops, -MAX_TURN, MAX_TURN))
    middle = 0.5 + 0.5j
    moved_middle = middle + MAX_SHIFT * torch.complex(uniform(crops, -1, 1), uniform(crops, -1, 1))
    sources = (torch.complex(*pixel_places(crops)) - moved_middle) / change + middle
    x, y, confidence = keypoints.float().split(1, -1)
    places = (torch.complex(x, y) - middle) * change + moved_middle
    keypoints = torch.cat([places.real, places.imag, confidence], -1)
    return resampled(crops, sources.real, sources.imag), keypoints


def _relit(crops: torch.Tensor) -> torch.Tensor:
    """Contrast, brightness, and light from one side."""
    x, y = pixel_places(crops)
    side_light = uniform(crops, -0.5, 0.5) * (x - 0.5) + uniform(crops, -0.3, 0.3) * (y - 0.5)
    levels = (crops / 255).clamp(0, 1) ** (1.6 ** uniform(crops, -1, 1))
    return (255 * levels * (uniform(crops, 0.7, 1.15) + side_light)).clamp(0, 255)


def _covered(crops: torch.Tensor) -> torch.Tensor:
    across, down = (
        (places - uniform(crops, 0, 1)).abs() < uniform(crops, 0.08, 0.25)
        for places in pixel_places(crops)
    )
    return torch.where(across & down, uniform(crops, 0, 255), crops)


def _blurred(crops: torch.Tensor) -> torch.Tensor:
    x, y = pixel_places(crops)
    gaussian = (-(((x - y) / uniform(crops, 0.008, 0.025)) ** 2) / 2).softmax(-1)
    return gaussian @ crops @ gaussian.mT
