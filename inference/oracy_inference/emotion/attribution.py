"""Which parts of their input the face and pose networks relied on, by gradients."""

from collections.abc import Callable

import numpy as np
import torch

from oracy_inference.emotion.networks.face import FaceNetwork, mirrored
from oracy_inference.emotion.networks.files import as_tensor
from oracy_inference.emotion.networks.pose import PoseNetwork
from oracy_inference.emotion.posture import Input
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion


def towards(emotion: Emotion) -> np.ndarray:
    """Weights on the face's logits: an emotion against neutral, or neutral against the rest."""
    own, neutral = (np.equal(FACE_EMOTIONS, each) * 1.0 for each in (emotion, Emotion.NEUTRAL))
    rival = (1 - own) / (1 - own).sum() if emotion == Emotion.NEUTRAL else neutral
    return np.asarray(own - rival, np.float32)


def grad_cam(
    network: FaceNetwork, crops: np.ndarray, keypoints: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """[n, cells, cells], for each crop's logits times its `weights` [n, FACE_EMOTIONS].

    The network answers with the mean of the crop and its mirror image, so the map is too.
    """

    def before_relu(crops: torch.Tensor, keypoints: torch.Tensor) -> torch.Tensor:
        with torch.no_grad():
            maps = network.feature_map(crops, keypoints)
        score = (network.classify(maps.requires_grad_()) * as_tensor(weights)).sum()
        (gradient,) = torch.autograd.grad(score, maps)
        return (gradient.mean((2, 3), keepdim=True) * maps.detach()).sum(1)

    inputs = as_tensor(crops), as_tensor(keypoints)
    both = before_relu(*inputs) + before_relu(*mirrored(*inputs)).flip(2)
    return np.asarray((both / 2).relu().cpu().numpy())


def at_rest(sequence: np.ndarray) -> np.ndarray:
    """The same keypoints in view, but upright and still."""
    return np.asarray(sequence * (np.arange(len(Input)) == Input.SEEN), np.float32)


def keypoint_attribution(
    network: PoseNetwork, sequence: np.ndarray, score: Callable[[torch.Tensor], torch.Tensor]
) -> np.ndarray:
    """[6]: the gradient of `score` at each keypoint's node features, times their way from rest.

    `score` takes the logits [steps, cues]. The features are those that enter the graph layers:
    after them, a keypoint that never moved would share the credit of its neighbours.
    """
    with torch.no_grad():
        nodes, resting = network.node_features(as_tensor(np.stack([sequence, at_rest(sequence)])))
    logits = network.classify(nodes.requires_grad_()[None])[0]
    (gradient,) = torch.autograd.grad(score(logits), nodes)
    return np.asarray((gradient * (nodes.detach() - resting)).sum((0, 1)).relu().cpu().numpy())
