"""The emotion model: a network for the face, the voice and the pose, and their fusion."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import torch
from torch import nn

from oracy_inference.emotion.networks.face import served_face_network
from oracy_inference.emotion.networks.files import save_weights
from oracy_inference.emotion.networks.fusion import FusionNetwork
from oracy_inference.emotion.networks.pose import served_pose_network
from oracy_inference.emotion.networks.voice import served_voice_network
from oracy_inference.schema.report import Channel, StateName
from oracy_inference.weights import EMOTION_FILES, FACE_FILE, POSE_FILE, VOICE_FILE, weights_version

UNLIKELIEST = -6.0  # log probability; the networks' finer differences below it are noise


class EmotionModel(nn.Module):
    """`face` and `voice` run in perception, where the frames and the sound are."""

    def __init__(self, fusion: FusionNetwork) -> None:
        super().__init__()
        self.face, self.voice = served_face_network(), served_voice_network()
        self.pose, self.fusion = served_pose_network(), fusion

    @property
    def knows_states(self) -> bool:
        """Whether it was fitted to the five states, and so needs no table to reach them."""
        return self.fusion.layout.classes == list(StateName)

    def save(self, folder: Path) -> None:
        for network, name in (
            (self.face, FACE_FILE),
            (self.voice, VOICE_FILE),
            (self.pose, POSE_FILE),
        ):
            save_weights(network, folder / name)
        self.fusion.save(folder)


def emotion_features(logits: torch.Tensor) -> torch.Tensor:
    """From -1 to 1."""
    return 1 - 2 * logits.log_softmax(dim=-1).clamp(min=UNLIKELIEST) / UNLIKELIEST


def fusion_features(
    outputs: Mapping[Channel, torch.Tensor], face_signs: torch.Tensor
) -> dict[Channel, torch.Tensor]:
    """`outputs`: logits for the face, voice and pose, and the pulse's rise."""
    return {
        Channel.FACE: torch.cat([emotion_features(outputs[Channel.FACE]), face_signs], dim=-1),
        Channel.VOICE: emotion_features(outputs[Channel.VOICE]),
        Channel.POSE: outputs[Channel.POSE].sigmoid(),
        Channel.PULSE: outputs[Channel.PULSE],
    }


@cache
def served_model() -> EmotionModel:
    return EmotionModel(FusionNetwork.load())


def model_version() -> str:
    return weights_version(*EMOTION_FILES)
