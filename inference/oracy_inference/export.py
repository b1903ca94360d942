"""Turns a PyTorch network into a file that `runtime.py` can serve."""

from collections.abc import Mapping
from pathlib import Path
from warnings import catch_warnings

import torch


def export_onnx(
    network: torch.nn.Module, target: Path, inputs: Mapping[str, tuple[torch.Tensor, int | None]]
) -> None:
    """`inputs`: by name, an example and the axis whose length may vary."""
    # The tracing exporter warns that it is old, but the new one needs further packages.
    with catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            tuple(example for example, _ in inputs.values()),
            target,
            input_names=list(inputs),
            dynamic_axes={
                name: {axis: name} for name, (_, axis) in inputs.items() if axis is not None
            },
            dynamo=False,
        )
