"""Plays recordings to the functions that the TorchServe handlers call."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from oracy_inference.media.cutting import cut
from oracy_inference.media.picture_cutting import picture_segments
from oracy_inference.media.probe import probe
from oracy_inference.perception.endpoint import Perception
from oracy_inference.perception.readers import Readers
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.tracks import RecordingTracks, gather_tracks
from oracy_inference.training.data import explained_refusal, sound_segments
from oracy_inference.training.work import THREADS


class Ears:
    """Safe to share between the threads of `in_parallel`."""

    def __init__(self, *, with_cues: bool = False, readers: Readers | None = None) -> None:
        self._perceive = partial(Perception(THREADS, readers).perceive, with_cues=with_cues)

    def watch_file(self, path: Path) -> RecordingTracks:
        """Picture and sound."""
        with explained_refusal(path):
            info = probe(path)
            return gather_tracks(info, map(self._perceive, cut(path, info)))

    def see_file(self, path: Path) -> RecordingTracks:
        """The picture alone."""
        with explained_refusal(path):
            info = probe(path)
            segments = picture_segments(path, info, info.picture) if info.picture else ()
            return gather_tracks(info, map(self._perceive, segments))

    def hear_file(self, path: Path) -> RecordingTracks:
        info, segments = sound_segments(path)
        return gather_tracks(info, map(self._perceive, segments))

    def hear(self, sound: np.ndarray) -> RecordingTracks:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            wavfile.write(file.name, SAMPLE_RATE, (sound.clip(-1, 1) * 32767).astype(np.int16))
            return self.hear_file(Path(file.name))
