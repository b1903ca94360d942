"""Opens closed lips as speech does.

In FER+ an open mouth nearly always means surprise, fear, anger or joy. A learner's is open because
they are talking, so the network is shown faces of every expression in mid-word, with their votes.
"""

import torch

from oracy_inference.training.face.augment import pixel_places, resampled, sometimes, uniform

TALKING = 0.3
MAX_OPENING = 0.65  # of half the mouth's width
UPPER_LIP_SHARE = 0.25  # of the opening; the jaw does the rest


def talking(crops: torch.Tensor, lips: torch.Tensor) -> torch.Tensor:
    """Float crops [n, s, s], of which some now talk.

    `lips` is complex [n, 2]: where closed lips meet, and the way from there to the mouth's corner
    on the picture's right. Both are NaN for a face that is to stay as it is.
    """
    middle, reach = lips[:, :, None, None].unbind(1)
    closed = middle.isfinite()
    middle, reach = torch.where(closed, middle, 0), torch.where(closed, reach, 1)
    # From here on, the mouth runs from -1 to 1 across, and the lips meet at 0.
    places = (torch.complex(*pixel_places(crops)) - middle) / reach
    across, down = places.real, places.imag
    rounding = uniform(crops, -0.1, 0.4) * torch.exp(-((across / 1.6) ** 2) - (down / 0.9) ** 2)
    across = across * (1 + rounding)

    opening = uniform(crops, 0.12, MAX_OPENING)
    gap = opening * (1 - (across / 0.9) ** 2).clamp(min=0) ** 0.7
    top, bottom = -UPPER_LIP_SHARE * gap, (1 - UPPER_LIP_SHARE) * gap
    jaw = 0.6 * opening * torch.exp(-((across / 2.2) ** 2))
    lower = (down - torch.lerp(bottom, jaw, (down / 1.2).clamp(0, 1))).clamp(min=0)
    upper = (down - top * (1 + down).clamp(0, 1)).clamp(max=0)
    sources = torch.complex(across, torch.where(down > 0, lower, upper)) * reach + middle
    moved = resampled(crops, sources.real, sources.imag)

    pixel = 1 / (reach.abs() * crops.shape[-1])
    inside = _band(down, top, bottom, pixel)
    teeth_end = torch.minimum(top + uniform(crops, -0.15, 0.3).clamp(min=0), bottom)
    teeth = _band(down, top, teeth_end, pixel) * (1 - across**2).clamp(min=0)
    around = torch.exp(-(places.abs() ** 2) / 2)
    skin = (crops * around).sum((1, 2), keepdim=True) / around.sum((1, 2), keepdim=True)
    mouth = skin * (inside * uniform(crops, 0.1, 0.5) + teeth * uniform(crops, 0.4, 1.0))
    return sometimes(TALKING, torch.where(closed, moved * (1 - inside) + mouth, crops), crops)


def _band(
    down: torch.Tensor, top: torch.Tensor, bottom: torch.Tensor, pixel: torch.Tensor
) -> torch.Tensor:
    """How much of each pixel lies between `top` and `bottom`."""
    overlap = torch.minimum(down + pixel / 2, bottom) - torch.maximum(down - pixel / 2, top)
    return (overlap / pixel).clamp(min=0)
