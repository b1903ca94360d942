"""MediaPipe's landmark networks, each on one thread."""

from functools import cache
from pathlib import Path

import flatbuffers
import numpy as np
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import ModelT

# Dim crops are brightened, so that a face in a dark room is still found.
BRIGHTEST_LEVEL = 200
MAX_GAIN = 8.0


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


@cache
def _without_extra_heads(path: Path, outputs: int) -> bytes:
    """The model with only the layers that its first `outputs` need."""
    content = path.read_bytes()
    model = ModelT.InitFromPackedBuf(content)
    (graph,) = model.subgraphs
    graph.outputs = graph.outputs[:outputs]
    needed, layers = set(graph.outputs), []
    for layer in reversed(graph.operators):
        if needed.intersection(layer.outputs):
            needed.update(layer.inputs)
            layers.append(layer)
    graph.operators = layers[::-1]
    builder = flatbuffers.Builder(2 * len(content))
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


class Network:
    """Takes a square RGB crop and returns the first `outputs` of the network, flattened."""

    def __init__(self, model: bytes, outputs: int, *, signed_input: bool = False) -> None:
        self._interpreter = Interpreter(model_content=model, num_threads=1)
        self._interpreter.allocate_tensors()
        (image,) = self._interpreter.get_input_details()
        self.pixels = int(image["shape"][1])
        self._input = self._interpreter.tensor(image["index"])
        self._outputs = [each["index"] for each in self._interpreter.get_output_details()[:outputs]]
        self._signed_input = signed_input

    def __call__(self, crop: np.ndarray) -> list[np.ndarray]:
        self._fill_input(crop)
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index).ravel() for index in self._outputs]

    def _fill_input(self, crop: np.ndarray) -> None:
        # The interpreter refuses to run while a view of its memory is alive, so it ends here.
        view = self._input()[0]
        gain = min(max(BRIGHTEST_LEVEL / max(int(crop.max()), 1), 1.0), MAX_GAIN)
        np.multiply(crop, np.float32(gain * (2 if self._signed_input else 1) / 255), out=view)
        if self._signed_input:
            view -= 1


class Networks:
    def __init__(self, folder: Path) -> None:
        def read(name: str) -> bytes:
            return (folder / f"{name}.tflite").read_bytes()

        self.face_detector = Network(read("face_detection_full_range_sparse"), 2, signed_input=True)
        self.mesh = Network(read("face_landmark"), 2)
        self.iris = Network(read("iris_landmark"), 2)
        # Its silhouette and heat maps take nearly half of its time, and nothing here reads them.
        self.body = Network(_without_extra_heads(folder / "pose_landmark_full.tflite", 2), 2)
        self.hand_finder = Network(read("hand_recrop"), 1)
        self.hand = Network(read("hand_landmark_lite"), 2)
