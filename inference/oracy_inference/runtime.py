"""Runs small networks without PyTorch, which takes over a second to import."""

from pathlib import Path

import onnxruntime


def one_thread_session(model: Path, *, optimise: bool = True) -> onnxruntime.InferenceSession:
    """Optimising a large graph is not worth its time if the graph is barely run."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    if not optimise:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
