"""A network too slow to serve, which is fitted first so that the served one can copy it."""

from pathlib import Path

import torch
from torch import nn
from transformers import Dinov2Model

from oracy_inference.emotion.networks.face import standardised
from oracy_inference.schema.emotions import FACE_EMOTIONS

PIXELS = 140  # ten patches a side


class Teacher(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.encoder = Dinov2Model.from_pretrained(folder, dtype=torch.float32, drop_path_rate=0.1)
        self.head = nn.Linear(2 * self.encoder.config.hidden_size, len(FACE_EMOTIONS))
        nn.init.zeros_(self.head.weight)

    def forward(self, crops: torch.Tensor, _keypoints: torch.Tensor) -> torch.Tensor:
        tokens = self.encoder(standardised(crops, PIXELS).expand(-1, 3, -1, -1)).last_hidden_state
        logits: torch.Tensor = self.head(torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1))
        return logits
