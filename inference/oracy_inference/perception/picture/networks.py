"""MediaPipe's landmark networks, each on one thread."""

from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


class Network:
    """Takes a square RGB crop and returns the first `outputs` of the network, flattened."""

    def __init__(self, path: Path, outputs: int, *, signed_input: bool = False) -> None:
        self._interpreter = Interpreter(str(path), num_threads=1)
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
        np.multiply(crop, np.float32((2 if self._signed_input else 1) / 255), out=view)
        if self._signed_input:
            view -= 1


class Networks:
    def __init__(self, folder: Path) -> None:
        self.face_detector = Network(
            folder / "face_detection_full_range_sparse.tflite", 2, signed_input=True
        )
        self.mesh = Network(folder / "face_landmark.tflite", 2)
        self.iris = Network(folder / "iris_landmark.tflite", 2)
        self.body = Network(folder / "pose_landmark_full.tflite", 2)
        self.hand_finder = Network(folder / "hand_recrop.tflite", 1)
        self.hand = Network(folder / "hand_landmark_lite.tflite", 2)
