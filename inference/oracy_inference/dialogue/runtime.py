from pathlib import Path

import onnxruntime


def quick_session(model: Path) -> onnxruntime.InferenceSession:
    """On one thread. Optimising these graphs would take longer than the little they are run."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
