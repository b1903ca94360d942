"""Weights on disk, and the device that they run on."""

from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from safetensors.torch import load_file, save

from oracy_inference.weights import weights_file

Network = TypeVar("Network", bound=torch.nn.Module)

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def as_tensor(values: np.ndarray) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.float32, device=DEVICE)


def load_weights(network: Network, name: str) -> Network:
    network.load_state_dict(load_file(weights_file(name)))
    network.to(DEVICE).eval()
    return network


def save_weights(
    network: torch.nn.Module, target: Path, metadata: dict[str, str] | None = None
) -> None:
    """Matrices and kernels are stored in half precision, which halves the package."""
    tensors = {
        name: (tensor.half() if tensor.dim() > 1 else tensor).contiguous().cpu()
        for name, tensor in network.state_dict().items()
    }
    target.write_bytes(save(tensors, metadata))  # `save_file` would let only its owner read it
