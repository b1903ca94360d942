"""Converts a Whisper encoder so that it takes sound of any length and gives every layer."""

import tempfile
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch.nn.functional import gelu
from transformers import WhisperModel

from oracy_inference.export import export_onnx

# Whisper parks values in the hundreds on a few arbitrary rows, which would swamp an average.
LARGEST_ACTIVATION = 10.0


class OpenEncoder(torch.nn.Module):
    def __init__(self, whisper: WhisperModel) -> None:
        super().__init__()
        self.encoder = whisper.encoder

    def forward(self, mel: torch.Tensor) -> torch.Tensor:
        """[1, 80, 2 x rows] to [layers, rows, width]."""
        rows = gelu(self.encoder.conv2(gelu(self.encoder.conv1(mel)))).transpose(1, 2)
        rows = rows + self.encoder.embed_positions.weight[: rows.shape[1]]
        layers = [rows := layer(rows, None) for layer in self.encoder.layers]
        return torch.cat(layers).clamp(-LARGEST_ACTIVATION, LARGEST_ACTIVATION)


def convert_encoder(repository: str, revision: str, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as original:
        patterns = ["config.json", "*.safetensors"]
        snapshot_download(
            repository, revision=revision, allow_patterns=patterns, local_dir=original
        )
        whisper = WhisperModel.from_pretrained(original, attn_implementation="eager")
        unrounded = Path(original, target.name)
        export_onnx(OpenEncoder(whisper), unrounded, {"mel": (torch.zeros(1, 80, 200), 2)})
        quantize_dynamic(
            unrounded,
            target,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors without VNNI
            weight_type=QuantType.QInt8,
        )
