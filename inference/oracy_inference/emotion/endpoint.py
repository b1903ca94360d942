"""The `emotion` endpoint: TorchServe and `oracy analyze` both call this."""

import numpy as np
import torch

from oracy_inference.emotion.channels import Channels, read_channels
from oracy_inference.emotion.evidence import Support, support_from_fit, support_from_table
from oracy_inference.emotion.model import EmotionModel, fusion_features, served_model
from oracy_inference.emotion.networks.files import as_tensor
from oracy_inference.emotion.networks.pose import PostureCue
from oracy_inference.emotion.person import against_baseline
from oracy_inference.emotion.smile import smiling
from oracy_inference.emotion.states import find_states
from oracy_inference.emotion.streams import Stream, over_gaps
from oracy_inference.schema.estimate import Curve, EmotionAnswer, EmotionRequest, Estimate
from oracy_inference.schema.report import Channel, Evidence, Topic
from oracy_inference.schema.translation import gettext_noop

LEAST_QUALITY = 0.25

NOTHING_TO_READ = gettext_noop("We could not see or hear you well enough to guess how you felt.")
UNSURE = gettext_noop("We were not sure how you felt, so we did not guess.")


def read_emotion(request: EmotionRequest) -> EmotionAnswer:
    model, channels = served_model(), read_channels(request.tracks)
    streams, baseline = against_baseline(model, channels, request.earlier)
    probabilities, support = _fuse(model, channels, streams)
    face, voice = streams[Channel.FACE], streams[Channel.VOICE].only(channels.speaking)
    clear = {name: streams[name].quality >= LEAST_QUALITY for name in (Channel.FACE, Channel.VOICE)}
    fitted = [each for name, each in clear.items() if name in model.fusion.layout.widths]
    known = over_gaps(np.any(fitted, axis=0))
    estimate = Estimate(
        find_states(support, known, request.tracks.media.duration),
        pulse_bpm=channels.pulse.bpm,
        models={"emotion": baseline.model},
    )
    if not estimate.states:
        estimate.not_measured[Topic.EMOTION] = (
            UNSURE if np.any([*clear.values()]) else NOTHING_TO_READ
        )
    if channels.pulse.reason:
        estimate.not_measured[Topic.PULSE] = channels.pulse.reason
    fused = Stream(probabilities, known)
    curve = Curve(fused.where_known(), face.where_known(), voice.where_known())
    return EmotionAnswer(estimate, baseline, curve)


@torch.inference_mode()
def _fuse(
    model: EmotionModel, channels: Channels, streams: dict[Channel, Stream]
) -> tuple[np.ndarray, Support]:
    outputs = {channel: _as_batch(stream.values) for channel, stream in streams.items()}
    outputs[Channel.POSE] = model.pose(_as_batch(channels.pose.values))
    features = fusion_features(outputs, _as_batch(channels.sign_columns))
    every_stream = streams | {Channel.POSE: channels.pose}
    fused = model.fusion(features, {name: _as_batch(s.quality) for name, s in every_stream.items()})
    probabilities, layout = fused.logits[0].softmax(dim=-1).cpu().numpy(), model.fusion.layout
    weights = dict(zip(layout.widths, _filled(fused.weights[0].cpu().numpy()), strict=True))
    if model.knows_states:
        return probabilities, support_from_fit(probabilities, weights)
    posture = features[Channel.POSE][0].cpu().numpy().T * (channels.pose.quality > 0)
    strengths = channels.signs | {
        Evidence.EXPRESSION: smiling(streams[Channel.FACE]),
        Evidence.SLUMP: posture[PostureCue.SLUMP],
        Evidence.FIDGETING: posture[PostureCue.FIDGETING],
        Evidence.PULSE: streams[Channel.PULSE].values[:, 0].clip(0, 1),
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
