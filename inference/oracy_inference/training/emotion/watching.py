"""Perceives labelled videos as serving does, but keeps what the networks were shown."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from oracy_inference.emotion.channels import Channels, read_channels
from oracy_inference.emotion.model import EmotionModel
from oracy_inference.emotion.networks.files import as_tensor
from oracy_inference.emotion.person import against_baseline
from oracy_inference.emotion.streams import Stream
from oracy_inference.perception.readers import Readers
from oracy_inference.perception.sound.listener import Listener
from oracy_inference.schema.emotions import FACE_EMOTIONS, VOICE_EMOTIONS
from oracy_inference.schema.estimate import EARLIER_RECORDINGS, Baseline
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Channel
from oracy_inference.schema.sound_tracks import Tone
from oracy_inference.training import sounds
from oracy_inference.training.data import read_sound
from oracy_inference.training.emotion.videos import Video
from oracy_inference.training.serving import Ears
from oracy_inference.training.voice.takes import hear
from oracy_inference.training.work import in_parallel


class Shown:
    """Stands in for a network: it files each input, and gives its number in place of logits."""

    def __init__(self, width: int) -> None:
        self.inputs: list[tuple[np.ndarray, ...]] = []
        self._width, self._lock = width, threading.Lock()

    def __call__(self, *columns: np.ndarray) -> np.ndarray:
        with self._lock:
            first = len(self.inputs)
            self.inputs.extend(zip(*columns, strict=True))
        numbers = np.arange(first, first + len(columns[0]), dtype=np.float32)
        return np.tile(numbers[:, np.newaxis], self._width)

    def columns(self, numbers: np.ndarray) -> list[np.ndarray]:
        rows = [self.inputs[int(number)] for number in numbers]
        return [np.stack(column) for column in zip(*rows, strict=True)]


@dataclass(frozen=True)
class Steps:
    """One video, or a batch of stretches. Every array has a row for each step."""

    labels: np.ndarray
    numbers: dict[Channel, np.ndarray]  # of what the face and voice networks were shown
    shifts: dict[Channel, np.ndarray]  # what the person's baseline adds to their logits
    outputs: dict[Channel, np.ndarray]
    quality: dict[Channel, np.ndarray]
    signs: np.ndarray
    keypoints: np.ndarray


class Watched:
    def __init__(self, model: EmotionModel, videos: Sequence[Video], seed: int) -> None:
        self._model, self._seed, self._listener = model, seed, Listener()
        self.faces, self.voices = Shown(len(FACE_EMOTIONS)), Shown(len(VOICE_EMOTIONS))
        self.altered_voices: dict[int, np.ndarray] = {}
        self._ears = Ears(with_cues=True, readers=Readers(self.faces, self.voices))
        self._baselines: defaultdict[str, list[Baseline]] = defaultdict(list)
        watched = in_parallel("Watching the videos", self._watch, videos)
        self.videos = list(map(self._steps, videos, watched))

    def _watch(self, video: Video) -> Channels:
        tracks = self._ears.watch_file(video.path)
        if tones := tracks.tones:
            self._alter_voice(video.path, tones)
        return read_channels(tracks)

    def _alter_voice(self, path: Path, tones: list[Tone]) -> None:
        sound, random = read_sound(path), np.random.default_rng(self._seed)
        for tone in tones:
            own = sound[round(tone.start * SAMPLE_RATE) : round(tone.end * SAMPLE_RATE)]
            if own.size and (heard := hear(sounds.augmented(own, random), self._listener)):
                self.altered_voices[int(tone.logits[0])] = heard[0].features

    @torch.no_grad()
    def _steps(self, video: Video, numbered: Channels) -> Steps:
        face = _read(numbered.face, self.faces, self._model.face)
        voice = _read(numbered.voice, self.voices, self._model.voice)
        earlier = self._baselines[video.speaker]
        channels = replace(numbered, face=face, voice=voice)
        streams, baseline = against_baseline(self._model, channels, earlier[:EARLIER_RECORDINGS])
        earlier.insert(0, baseline)
        posture = self._model.pose(as_tensor(channels.pose.values)[None])[0].cpu().numpy()
        streams[Channel.POSE] = Stream(posture, channels.pose.quality)
        return Steps(
            video.labels,
            {Channel.FACE: numbered.face.values[:, 0], Channel.VOICE: numbered.voice.values[:, 0]},
            {
                Channel.FACE: streams[Channel.FACE].values - face.values,
                Channel.VOICE: streams[Channel.VOICE].values - voice.values,
            },
            {channel: stream.values for channel, stream in streams.items()},
            {channel: stream.quality for channel, stream in streams.items()},
            channels.sign_columns,
            channels.pose.values.reshape(len(video.labels), -1, *channels.pose.values.shape[1:]),
        )


def _read(numbered: Stream, shown: Shown, network: torch.nn.Module) -> Stream:
    logits, seen = np.zeros_like(numbered.values), numbered.quality > 0
    if seen.any():
        logits[seen] = network.read(*shown.columns(numbered.values[seen, 0]))
    return Stream(logits, numbered.quality)
