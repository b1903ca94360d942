"""Pose-guided attention: the body's keypoints say which parts of the face's map count most."""

import torch
from torch import nn

from oracy_inference.emotion.skeleton import Keypoint

CORNERS = ((0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0))
NECK_ON_MAP = (0.5, 1.0)
STIFFNESS = 0.1  # the spline's bending penalty, which also keeps it solvable when points coincide
BANDWIDTH = 2.5 / 7  # of the map's side
WIDENING = 0.6
# The attention fades in as the confidence of the head and neck rises from one to the other.
UNRELIABLE, RELIABLE = 0.4, 0.8


def _spline_terms(points: torch.Tensor, controls: torch.Tensor) -> torch.Tensor:
    """[n, points, controls + 3]: the bending around each control point, then 1, x and y."""
    squared = (points[:, :, None] - controls[:, None]).square().sum(-1)
    return torch.cat([torch.xlogy(squared, squared), torch.ones_like(points[..., :1]), points], -1)


def thin_plate(controls: torch.Tensor, targets: torch.Tensor, points: torch.Tensor) -> torch.Tensor:
    """Where `points` go under the spline that takes `controls` to `targets`. All are [n, _, 2]."""
    count = controls.shape[1]
    terms = _spline_terms(controls, controls)
    terms = terms + STIFFNESS * torch.eye(count, count + 3, device=terms.device)
    balance = nn.functional.pad(terms[..., count:].mT, (0, 3))
    system, wanted = torch.cat([terms, balance], 1), nn.functional.pad(targets, (0, 0, 0, 3))
    weights: torch.Tensor = torch.linalg.solve_ex(system, wanted).result
    return _spline_terms(points, controls) @ weights


def reliability(keypoints: torch.Tensor) -> torch.Tensor:
    """[n], 0-1."""
    weakest = keypoints[:, : Keypoint.NECK + 1, 2].amin(1)
    return ((weakest - UNRELIABLE) / (RELIABLE - UNRELIABLE)).clamp(0, 1)


class PoseAttention(nn.Module):
    def __init__(self, cells: int) -> None:
        super().__init__()
        self.mix = nn.Conv2d(len(Keypoint), 1, 1)
        self.anchors = nn.Buffer(torch.tensor([*CORNERS, NECK_ON_MAP]), persistent=False)
        self.centres = nn.Buffer((torch.arange(cells) + 0.5) / cells, persistent=False)

    def on_map(self, places: torch.Tensor) -> torch.Tensor:
        """The crop's corners and the head stay put, and the neck is drawn up to the map's edge."""
        anchors = self.anchors.expand(len(places), -1, -1)
        head, neck = places[:, Keypoint.HEAD, None], places[:, Keypoint.NECK, None]
        controls = torch.cat([head, anchors[:, : len(CORNERS)], neck], 1)
        return thin_plate(controls, torch.cat([head, anchors], 1), places).clamp(0, 1)

    def heatmaps(self, keypoints: torch.Tensor) -> torch.Tensor:
        """[n, 6, cells, cells]: a Gaussian at each keypoint, wider where it is less sure."""
        widths = BANDWIDTH * (1 + WIDENING * (1 - keypoints[..., 2, None, None]))
        offsets = (self.centres - self.on_map(keypoints[..., :2])[..., None]) / widths
        across, down = torch.exp(-offsets.square() / 2).unbind(2)
        return down[..., None] * across[..., None, :]

    def forward(self, maps: torch.Tensor, keypoints: torch.Tensor) -> torch.Tensor:
        with torch.autocast(maps.device.type, enabled=False):
            keypoints = keypoints.float().nan_to_num()
            mask = self.mix(self.heatmaps(keypoints)).sigmoid()
            gain: torch.Tensor = 1 + reliability(keypoints)[:, None, None, None] * mask
            # The mask moves weight and adds none, so that seeing a body makes no answer surer.
            return maps * (gain / gain.mean((2, 3), keepdim=True))
