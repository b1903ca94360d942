"""Fits the network to the votes. The faces stay on the device, and are changed there."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import nn

from oracy_inference.emotion.networks.face import NEUTRAL_FACES, FaceNetwork
from oracy_inference.emotion.networks.files import DEVICE
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.training.face.augment import augmented
from oracy_inference.training.face.bodies import upright_bodies, varied_bodies
from oracy_inference.training.face.talking import talking
from oracy_inference.training.fitting import minimise
from oracy_inference.training.work import with_progress

BATCH = 64


@dataclass(frozen=True)
class Examples:
    crops: np.ndarray
    votes: np.ndarray
    lips: np.ndarray  # as `talking` takes them


def fit(network: FaceNetwork, examples: Examples, epochs: int, learning_rate: float) -> None:
    crops, votes, lips = (
        torch.tensor(each, device=DEVICE)
        for each in (examples.crops, examples.votes, examples.lips)
    )
    size = min(BATCH, len(crops))
    steps = epochs * (len(crops) // size)
    order = torch.cat([torch.randperm(len(crops), device=DEVICE) for _ in range(epochs)])
    batches = with_progress("Fitting the face network", order.split(size)[:steps], steps)
    upright = upright_bodies(size).to(DEVICE)

    def loss() -> torch.Tensor:
        rows = next(batches)
        shown = augmented(talking(crops[rows].float(), lips[rows]), varied_bodies(upright))
        with torch.autocast(DEVICE.type, torch.bfloat16):
            return nn.functional.cross_entropy(network(*shown), votes[rows])

    minimise(network.to(DEVICE), loss, steps, learning_rate=learning_rate)
    next(batches, None)  # ends the progress bar


def calibrate(network: FaceNetwork, crops: np.ndarray, labels: np.ndarray) -> None:
    """Sets the temperature and the neutral logits from faces that the network was not fitted on."""
    logits = torch.tensor(network.read(crops, upright_bodies(len(crops)).numpy()))

    def surprise(temperature: float) -> float:
        return float(nn.functional.cross_entropy(logits / temperature, torch.tensor(labels)))

    temperature = minimize_scalar(surprise, bounds=(0.25, 4)).x
    neutral = logits[labels == FACE_EMOTIONS.index(Emotion.NEUTRAL)] / temperature
    network.temperature.mul_(temperature)
    network.neutral.copy_(neutral[torch.arange(NEUTRAL_FACES) % len(neutral)])
