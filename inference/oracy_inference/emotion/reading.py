"""A recording's channels against the person's baseline, and their fusion into states."""

from collections.abc import Mapping

import numpy as np
import torch

from oracy_inference.emotion.channels import read_channels
from oracy_inference.emotion.evidence import Support, support_from_fit, support_from_table
from oracy_inference.emotion.model import fusion_features, served_model
from oracy_inference.emotion.networks.files import as_tensor
from oracy_inference.emotion.networks.fusion import Fused
from oracy_inference.emotion.networks.pose import PostureCue
from oracy_inference.emotion.person import against_baseline
from oracy_inference.emotion.smile import smiling
from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.schema.report import Channel, Evidence

LEAST_QUALITY = 0.25
POSTURE_CUES = {Evidence.SLUMP: PostureCue.SLUMP, Evidence.FIDGETING: PostureCue.FIDGETING}


class Reading:
    def __init__(self, request: EmotionRequest, *, with_pulse: bool = True) -> None:
        self.model = served_model()
        self.channels = read_channels(request.tracks, with_pulse=with_pulse)
        self.streams, self.baseline = against_baseline(self.model, self.channels, request.earlier)
        self._outputs = {name: as_tensor(stream.values) for name, stream in self.streams.items()}
        with torch.no_grad():
            self._outputs[Channel.POSE] = self.model.pose(_as_batch(self.channels.pose.values))[0]

    def fuse(self, instead: Mapping[Channel, torch.Tensor], *, with_signs: bool = True) -> Fused:
        """`instead` takes the place of those channels' outputs, which are [steps, width]."""
        outputs = {name: each[None] for name, each in {**self._outputs, **instead}.items()}
        features = fusion_features(outputs, _as_batch(self.channels.sign_columns * with_signs))
        streams = self.streams | {Channel.POSE: self.channels.pose}
        quality = {name: _as_batch(stream.quality) for name, stream in streams.items()}
        fused: Fused = self.model.fusion(features, quality)
        return fused

    @torch.no_grad()
    def support(self) -> tuple[np.ndarray, Support]:
        """With the fused probabilities [steps, classes]."""
        fused, layout = self.fuse({}), self.model.fusion.layout
        probabilities = fused.logits[0].softmax(dim=-1).cpu().numpy()
        weights = dict(zip(layout.widths, _filled(fused.weights[0].cpu().numpy()), strict=True))
        if self.model.knows_states:
            return probabilities, support_from_fit(probabilities, weights)
        posture = self._outputs[Channel.POSE].sigmoid().cpu().numpy().T
        seen = self.channels.pose.quality > 0
        strengths = self.channels.signs | {
            Evidence.EXPRESSION: smiling(self.streams[Channel.FACE]),
            Evidence.PULSE: self.streams[Channel.PULSE].values[:, 0].clip(0, 1),
            **{evidence: posture[cue] * seen for evidence, cue in POSTURE_CUES.items()},
        }
        emotions = dict(zip(layout.classes, probabilities.T, strict=True))
        return probabilities, support_from_table(emotions, weights, strengths)


def _as_batch(values: np.ndarray) -> torch.Tensor:
    return as_tensor(values)[None]


def _filled(weights: np.ndarray) -> np.ndarray:
    """[steps, channels] to [channels, steps]. An empty step takes its neighbours' weights."""
    present = np.flatnonzero(weights.any(axis=1))
    if not present.size:
        return weights.T
    return np.array([np.interp(np.arange(len(weights)), present, w[present]) for w in weights.T])
