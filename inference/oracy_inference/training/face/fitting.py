"""Fits a network to the votes. The faces stay on the device, and are changed there."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import nn

from oracy_inference.emotion.networks.face import NEUTRAL_FACES, FaceNetwork
from oracy_inference.emotion.networks.files import DEVICE
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.training.face.augment import augmented, sometimes, uniform
from oracy_inference.training.face.bodies import upright_bodies, varied_bodies
from oracy_inference.training.face.talking import talking
from oracy_inference.training.fitting import minimise
from oracy_inference.training.work import with_progress

BLENDED = 0.5  # of the crops, at the start; it falls to none, since real faces are not blends
TEACHER_SHARE = 0.7  # of the target; the votes are the rest


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch: int
    learning_rate: float


TEACHER_SCHEDULE = Schedule(epochs=16, batch=256, learning_rate=8e-5)
SCHEDULE = Schedule(epochs=120, batch=512, learning_rate=4e-3)


@dataclass(frozen=True)
class Examples:
    crops: np.ndarray
    votes: np.ndarray
    lips: np.ndarray  # as `talking` takes them


def fit(
    network: nn.Module, examples: Examples, schedule: Schedule, teacher: nn.Module | None = None
) -> None:
    size = min(schedule.batch, len(examples.crops))
    steps = schedule.epochs * (len(examples.crops) // size)
    title = f"Fitting the {type(network).__name__}"
    batches = with_progress(title, _batches(examples, size, steps), steps)

    def loss() -> torch.Tensor:
        crops, keypoints, target = next(batches)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=DEVICE.type == "cuda"):
            if teacher:
                with torch.no_grad():
                    taught = teacher(crops, keypoints).float().softmax(1)
                target = target.lerp(taught, TEACHER_SHARE)
            return nn.functional.cross_entropy(network(crops, keypoints), target)

    minimise(network.to(DEVICE), loss, steps, learning_rate=schedule.learning_rate)


def _batches(examples: Examples, size: int, steps: int) -> Iterator[tuple[torch.Tensor, ...]]:
    """Crops, keypoints and votes."""
    all_crops, all_votes, lips = (
        torch.tensor(each, device=DEVICE)
        for each in (examples.crops, examples.votes, examples.lips)
    )
    upright = upright_bodies(size).to(DEVICE)
    rounds = range(math.ceil(steps * size / len(lips)))
    order = torch.cat([torch.randperm(len(lips), device=DEVICE) for _ in rounds])
    for step, rows in enumerate(order.split(size)):
        crops = talking(all_crops[rows].float(), lips[rows])
        crops, keypoints = augmented(crops, varied_bodies(upright))
        blend = uniform(crops, 0, 0.5)
        blend = sometimes(BLENDED * (1 - (step / steps) ** 4), blend, 0 * blend)
        votes = all_votes[rows]
        yield (
            crops.lerp(crops.roll(1, 0), blend),
            keypoints,
            votes.lerp(votes.roll(1, 0), blend[:, 0]),
        )


def calibrate(network: FaceNetwork, crops: np.ndarray, labels: np.ndarray) -> None:
    """Sets the temperature and the neutral logits from faces that the network was not fitted on."""
    logits = torch.tensor(network.read(crops, upright_bodies(len(crops)).numpy()))

    def surprise(temperature: float) -> float:
        return float(nn.functional.cross_entropy(logits / temperature, torch.tensor(labels)))

    temperature = minimize_scalar(surprise, bounds=(0.25, 4)).x
    neutral = logits[labels == FACE_EMOTIONS.index(Emotion.NEUTRAL)] / temperature
    network.temperature.mul_(temperature)
    network.neutral.copy_(neutral[torch.arange(NEUTRAL_FACES) % len(neutral)])
