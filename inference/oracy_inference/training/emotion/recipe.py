"""`oracy train emotion`: fits the whole model to videos labelled with the five states.

A new fusion network is fitted to what the served networks give. Then all are tuned together.
"""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import torch

from oracy_inference.emotion.evidence import STATES
from oracy_inference.emotion.model import EmotionModel, fusion_features
from oracy_inference.emotion.networks.files import DEVICE, as_tensor
from oracy_inference.emotion.networks.fusion import FusionNetwork, Layout
from oracy_inference.schema.report import Channel
from oracy_inference.training.data import DataError
from oracy_inference.training.emotion.videos import read_videos
from oracy_inference.training.emotion.watching import Steps, Watched
from oracy_inference.training.face.augment import augmented
from oracy_inference.training.fitting import minimise
from oracy_inference.training.fusion.fitting import (
    UNLABELLED,
    Batch,
    class_balance,
    fit_fusion,
    fusion_loss,
)
from oracy_inference.training.work import with_progress

STRETCH_STEPS = 16
FUSION_STEPS, FUSION_BATCH = 300, 32
TUNING_EPOCHS, TUNING_BATCH, FEWEST_TUNING_STEPS = 2, 2, 12
TUNING_RATE = 2e-5  # small, since the baseline still takes the networks' outputs for emotions
MISSING_CHANCE = 0.15
OUTPUT_NOISE = 0.3
FEWEST_STEPS_OF_A_CHANNEL = 10


def train(data: Path, out: Path, seed: int) -> None:
    videos = read_videos(data, "train")
    labels = torch.tensor(np.concatenate([video.labels for video in videos]), device=DEVICE)
    if len(labels[labels != UNLABELLED].unique()) < 2:
        raise DataError(f"The train rows of {data / 'labels.csv'} need at least two states.")
    torch.manual_seed(seed)
    model = EmotionModel(FusionNetwork.load())
    stretches = Stretches(Watched(model, videos, seed), np.random.default_rng(seed))
    model.fusion = FusionNetwork(stretches.layout()).to(DEVICE)
    balance = class_balance(labels, len(STATES))
    fit_fusion(model.fusion, stretches.as_perceived, balance, FUSION_STEPS)

    epoch = int((labels != UNLABELLED).sum()) // (TUNING_BATCH * STRETCH_STEPS)
    steps = max(TUNING_EPOCHS * epoch, FEWEST_TUNING_STEPS)
    progress = with_progress("Tuning the whole model", range(steps), steps)

    def loss() -> torch.Tensor:
        next(progress)
        model.face.eval()  # a batch holds too few people to renew its normalisation
        return fusion_loss(model.fusion, stretches.through(model), balance)

    minimise(model, loss, steps, learning_rate=TUNING_RATE, decay=0)
    next(progress, None)
    model.save(out)


class Stretches:
    """Draws batches of stretches. The videos lie end to end, with a blank stretch between them."""

    def __init__(self, watched: Watched, random: np.random.Generator) -> None:
        self._watched, self._random = watched, random
        columns = {f.name: [getattr(v, f.name) for v in watched.videos] for f in fields(Steps)}
        self._all = Steps(
            _end_to_end(columns.pop("labels"), UNLABELLED),
            **{name: _end_to_end(column, 0) for name, column in columns.items()},
        )
        readable = np.maximum(self._all.quality[Channel.FACE], self._all.quality[Channel.VOICE]) > 0
        self._all.labels[~readable] = UNLABELLED
        self._labelled = np.flatnonzero(self._all.labels != UNLABELLED)

    def layout(self) -> Layout:
        """A channel that the videos barely show is left out, so that none is served unfitted."""
        outputs = {channel: as_tensor(each[:1]) for channel, each in self._all.outputs.items()}
        features = fusion_features(outputs, as_tensor(self._all.signs[:1]))
        widths = {
            channel: features[channel].shape[-1]
            for channel in Channel
            if np.count_nonzero(self._all.quality[channel][self._labelled])
            >= FEWEST_STEPS_OF_A_CHANNEL
        }
        if not widths.keys() & {Channel.FACE, Channel.VOICE}:
            raise DataError("The labelled stretches show too little of a face or a voice.")
        return Layout(widths, [str(state) for state in STATES])

    def as_perceived(self) -> Batch:
        rows = self._draw(FUSION_BATCH)
        outputs = {channel: as_tensor(each[rows]) for channel, each in self._all.outputs.items()}
        for each in outputs.values():
            each += OUTPUT_NOISE * torch.randn_like(each[:, :1])
        return self._batch(rows, outputs)

    def through(self, model: EmotionModel) -> Batch:
        """With augmentation, and with gradients for every network."""
        rows = self._draw(TUNING_BATCH)
        outputs = {channel: as_tensor(each[rows]) for channel, each in self._all.outputs.items()}
        outputs[Channel.POSE] = model.pose(as_tensor(self._all.keypoints[rows]).flatten(1, 2))
        for channel, read in (Channel.FACE, self._read_faces), (Channel.VOICE, self._read_voices):
            if (seen := self._all.quality[channel][rows] > 0).any():
                logits = read(model, self._all.numbers[channel][rows[seen]])
                outputs[channel][seen] = logits + as_tensor(self._all.shifts[channel][rows[seen]])
        return self._batch(rows, outputs)

    def _read_faces(self, model: EmotionModel, numbers: np.ndarray) -> torch.Tensor:
        return model.face(*augmented(*map(as_tensor, self._watched.faces.columns(numbers))))

    def _read_voices(self, model: EmotionModel, numbers: np.ndarray) -> torch.Tensor:
        (features,) = self._watched.voices.columns(numbers)
        if self._random.random() < 0.5:
            altered = self._watched.altered_voices
            features = np.stack(list(map(altered.get, numbers.astype(int), features)))
        return model.voice(as_tensor(features))

    def _draw(self, count: int) -> np.ndarray:
        starts = self._random.choice(self._labelled, count) - STRETCH_STEPS // 2
        return np.asarray(starts[:, np.newaxis] + np.arange(STRETCH_STEPS))

    def _batch(self, rows: np.ndarray, outputs: dict[Channel, torch.Tensor]) -> Batch:
        kept = self._random.random((len(Channel), len(rows), 1)) >= MISSING_CHANCE
        quality = {
            channel: as_tensor(self._all.quality[channel][rows] * own)
            for channel, own in zip(Channel, kept, strict=True)
        }
        features = fusion_features(outputs, as_tensor(self._all.signs[rows]))
        return Batch(features, quality, torch.tensor(self._all.labels[rows], device=DEVICE))


def _end_to_end(parts: Sequence[Any], blank: int) -> Any:
    """Of arrays, or of dictionaries of them."""
    if isinstance(parts[0], dict):
        return {key: _end_to_end([part[key] for part in parts], blank) for key in parts[0]}
    gap = np.full((STRETCH_STEPS, *parts[0].shape[1:]), blank, parts[0].dtype)
    return np.concatenate([gap, *(piece for part in parts for piece in (part, gap))])
