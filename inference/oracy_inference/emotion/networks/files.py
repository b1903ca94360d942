"""Weights on disk, and the device that they run on."""

from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file

from oracy_inference.weights import weights_file

Network = TypeVar("Network", bound=torch.nn.Module)

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load_weights(network: Network, name: str) -> Network:
    network.load_state_dict(load_file(weights_file(name)))
    return network.to(DEVICE).eval()


def save_weights(network: torch.nn.Module, target: Path) -> None:
    """Matrices and kernels are stored in half precision, which halves the package."""
    tensors = {
        name: (tensor.half() if tensor.dim() > 1 else tensor).contiguous().cpu()
        for name, tensor in network.state_dict().items()
    }
    save_file(tensors, target)
