"""Listens to each utterance: its phones, how good it sounds, and how noisy it is.

The encoder is always the same one, so scores do not depend on which recogniser is set.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import onnxruntime
from faster_whisper.feature_extractor import FeatureExtractor

from oracy_inference.perception.sound.utterances import utterances
from oracy_inference.perception.sound.voice import levelled
from oracy_inference.pretrained.speech_encoder import ENCODER_FILE, SPEECH_ENCODER
from oracy_inference.runtime import one_thread_session
from oracy_inference.schema.sound_tracks import Utterance, VoiceTrack
from oracy_inference.weights import JUDGE_FILE, LISTENER_FILE, weights_file, weights_version

PHONE_LAYERS = [7, 9, 11]
SUMMARY_LAYERS = slice(2, None)


@dataclass(frozen=True)
class Encoded:
    start: float
    rows: np.ndarray  # [n, 3 x 768], one every 20 ms
    summary: np.ndarray  # [10 x 2 x 768]: the mean and deviation of each layer


@dataclass(frozen=True)
class Heard:
    utterance: Utterance
    part: slice  # of the voice track
    layers: np.ndarray  # [12, n, 768]: too large to keep, at 2 MB a second


class Listener:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._mel = FeatureExtractor()
        self._encoder = one_thread_session(SPEECH_ENCODER.fetch() / ENCODER_FILE)

    @property
    def version(self) -> str:
        return f"{SPEECH_ENCODER.version}+{weights_version(LISTENER_FILE, JUDGE_FILE)}"

    def listen(self, rows: np.ndarray, voice: VoiceTrack) -> Iterator[Heard]:
        for part, layers in self._layers(rows, voice):
            yield Heard(heard_by(self._network, _encoded(voice, part, layers)), part, layers)

    def encode(self, rows: np.ndarray, voice: VoiceTrack) -> list[Encoded]:
        return [_encoded(voice, part, layers) for part, layers in self._layers(rows, voice)]

    def _layers(self, rows: np.ndarray, voice: VoiceTrack) -> Iterator[tuple[slice, np.ndarray]]:
        """Each utterance alone and unpadded, so its place in a long talk cannot matter."""
        for part in utterances(voice):
            mel = self._mel(levelled(rows[part]).ravel())[np.newaxis, :, :-1]
            yield part, self._encoder.run(None, {"mel": mel})[0]

    @cached_property
    def _network(self) -> onnxruntime.InferenceSession:
        return one_thread_session(weights_file(LISTENER_FILE))


def heard_by(network: onnxruntime.InferenceSession, encoded: Encoded) -> Utterance:
    given = {"rows": encoded.rows.astype(np.float32), "summary": encoded.summary}
    phones, impression, (above_noise_db,) = network.run(None, given)
    return Utterance(encoded.start, phones.astype(np.float16), impression, float(above_noise_db))


def _encoded(voice: VoiceTrack, part: slice, layers: np.ndarray) -> Encoded:
    inner = layers[SUMMARY_LAYERS]
    summary = np.stack([inner.mean(axis=1), inner.std(axis=1)]).ravel()
    return Encoded(float(voice.time[part.start]), np.hstack([*layers[PHONE_LAYERS]]), summary)
