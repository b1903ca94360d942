"""Plays recordings to the functions that the TorchServe handlers call."""

import tempfile
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.tracks import RecordingTracks, gather_tracks
from oracy_inference.training.data import sound_segments
from oracy_inference.training.work import THREADS


class Ears:
    """Safe to share between the threads of `in_parallel`."""

    def __init__(self) -> None:
        self._perception = Perception(THREADS)

    def hear_file(self, path: Path) -> RecordingTracks:
        info, segments = sound_segments(path)
        return gather_tracks(info, map(self._perception.perceive, segments))

    def hear(self, sound: np.ndarray) -> RecordingTracks:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            wavfile.write(file.name, SAMPLE_RATE, (sound.clip(-1, 1) * 32767).astype(np.int16))
            return self.hear_file(Path(file.name))
