"""How a passage of speech sounds: a linear head on the speech encoder and on prosody."""

from functools import cache

import numpy as np
import torch
from torch import nn

from oracy_inference.emotion.networks.files import load_weights
from oracy_inference.perception.sound.tones import VOICE_FEATURES
from oracy_inference.schema.emotions import VOICE_EMOTIONS
from oracy_inference.weights import VOICE_FILE

NEUTRAL_ROWS = 200


class VoiceNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.zeros(VOICE_FEATURES))
        self.scale = nn.Buffer(torch.ones(VOICE_FEATURES))
        self.head = nn.Linear(VOICE_FEATURES, len(VOICE_EMOTIONS))
        # Logits of neutral speech, each from a head that had not met the speaker.
        self.neutral = nn.Buffer(torch.zeros(NEUTRAL_ROWS, len(VOICE_EMOTIONS)))
        # From the same heads: each emotion's mean logits, less those of neutral.
        self.displacements = nn.Buffer(torch.zeros(len(VOICE_EMOTIONS), len(VOICE_EMOTIONS)))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """[n, VOICE_FEATURES] to logits [n, VOICE_EMOTIONS]."""
        logits: torch.Tensor = self.head((features - self.mean) * self.scale)
        return logits

    def read(self, features: np.ndarray) -> np.ndarray:
        with torch.inference_mode():
            return np.asarray(self.forward(torch.from_numpy(features).to(self.mean)).cpu())


@cache
def served_voice_network() -> VoiceNetwork:
    return load_weights(VoiceNetwork(), VOICE_FILE)
