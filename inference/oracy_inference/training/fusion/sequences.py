"""Composes sequences from labelled faces and voices that never belonged together.

A face is held for several seconds, since a network that misreads someone does so frame after frame.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self, TypeVar

import numpy as np
import torch

from oracy_inference.emotion.model import emotion_features
from oracy_inference.schema.emotions import FACE_EMOTIONS, VOICE_EMOTIONS, Emotion
from oracy_inference.schema.report import Channel
from oracy_inference.training.fusion.fitting import UNLABELLED, Batch

T = TypeVar("T")

STEPS = 48
RUN_STEPS = (8, 32)
FACE_STEPS = (4, 16)
FAULT_STEPS = (8, 24)
PAUSE_STEPS = (0, 3)

WIDTHS = {Channel.FACE: len(FACE_EMOTIONS), Channel.VOICE: len(VOICE_EMOTIONS)}
# Calm counts as neutral.
CLASSES: list[Emotion] = [each for each in VOICE_EMOTIONS if each != Emotion.CALM]


class Fault(StrEnum):
    NONE = auto()
    FACE_DARKENED = auto()
    FACE_HIDDEN = auto()
    VOICE_DROWNED = auto()


@dataclass(frozen=True)
class Piece:
    """A face or a voice clip. By fault, [rows, logits + 1]: the last column is the quality."""

    emotion: Emotion
    source: str  # a run of voice keeps to one
    readings: dict[Fault, np.ndarray]
    is_labelled: bool = True  # by people; or else its emotion is assumed

    def under(self, faults: Sequence[Fault], rows: Sequence[int] | np.ndarray) -> np.ndarray:
        clean = self.readings[Fault.NONE]
        chosen = [self.readings.get(fault, clean) for fault in faults]
        return np.array([each[row % len(each)] for each, row in zip(chosen, rows, strict=False)])


@dataclass(frozen=True)
class Sequences:
    """[sequences, STEPS, ...]"""

    readings: dict[Channel, np.ndarray]
    labels: np.ndarray
    faults: np.ndarray
    speaking: np.ndarray

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, chosen: np.ndarray) -> Self:
        readings = {channel: each[chosen] for channel, each in self.readings.items()}
        return type(self)(readings, self.labels[chosen], self.faults[chosen], self.speaking[chosen])

    def as_batch(self) -> Batch:
        readings = {channel: torch.from_numpy(each) for channel, each in self.readings.items()}
        quality = {channel: each[..., -1] for channel, each in readings.items()}
        is_read = (quality[Channel.FACE] > 0) | (quality[Channel.VOICE] > 0)
        return Batch(
            {channel: emotion_features(each[..., :-1]) for channel, each in readings.items()},
            quality,
            # A pause takes the label around it, but a sequence with nothing in it has none.
            torch.from_numpy(self.labels).where(is_read.any(dim=1, keepdim=True), UNLABELLED),
        )


class Composer:
    def __init__(
        self, faces: Sequence[Piece], voices: Sequence[Piece], random: np.random.Generator
    ) -> None:
        self._random = random
        self._faces: defaultdict[Emotion, list[Piece]] = defaultdict(list)
        self._voices: defaultdict[Emotion, list[Piece]] = defaultdict(list)
        self._speakers: defaultdict[tuple[Emotion, str], list[Piece]] = defaultdict(list)
        for face in faces:
            self._faces[face.emotion].append(face)
        for voice in voices:
            self._voices[voice.emotion].append(voice)
            self._speakers[voice.emotion, voice.source].append(voice)
        self._faces[Emotion.BORED] = self._faces[Emotion.NEUTRAL]  # no face is labelled bored

    def compose(
        self, count: int, shares: dict[Emotion, float], faults: Sequence[Fault]
    ) -> Sequences:
        """One of `faults` holds at any time."""
        usable = [each for each in shares if self._faces[each] and self._voices[each]]
        chances = np.array([shares[each] for each in usable])
        readings = {name: np.zeros((count, STEPS, n + 1), np.float32) for name, n in WIDTHS.items()}
        labels, all_faults = np.zeros((count, STEPS), np.int64), np.empty((count, STEPS), object)
        speaking = np.zeros((count, STEPS), bool)
        for index in range(count):
            for steps in self._cut(slice(0, STEPS), FAULT_STEPS):
                all_faults[index, steps] = self._pick(faults)
            for steps in self._cut(slice(0, STEPS), RUN_STEPS):
                emotion = usable[self._random.choice(len(usable), p=chances / chances.sum())]
                labels[index, steps] = CLASSES.index(emotion)
                own = all_faults[index, steps].tolist()
                readings[Channel.FACE][index, steps] = self._face_run(emotion, own)
                voice, speaking[index, steps] = self._voice_run(emotion, own)
                readings[Channel.VOICE][index, steps] = voice
        return Sequences(readings, labels, all_faults, speaking)

    def _cut(self, whole: slice, lengths: tuple[int, int]) -> list[slice]:
        parts, start = [], whole.start
        while start < whole.stop:
            after = min(start + int(self._random.integers(*lengths, endpoint=True)), whole.stop)
            parts.append(slice(start, start := after))
        return parts

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random.integers(len(choices)))]

    def _face_run(self, emotion: Emotion, faults: list[Fault]) -> np.ndarray:
        looks = self._random.integers(100, size=len(faults))
        return np.concatenate(
            [
                self._pick(self._faces[emotion]).under(faults[steps], looks[steps])
                for steps in self._cut(slice(0, len(faults)), FACE_STEPS)
            ]
        )

    def _voice_run(self, emotion: Emotion, faults: list[Fault]) -> tuple[np.ndarray, np.ndarray]:
        """The readings, and at which steps a clip sounds."""
        # By way of a clip, so that a speaker with many is drawn more often.
        clips = self._speakers[emotion, self._pick(self._voices[emotion]).source]
        run = np.zeros((len(faults), WIDTHS[Channel.VOICE] + 1), np.float32)
        speaking, start = np.zeros(len(run), bool), 0
        while start < len(run):
            clip = self._pick(clips)
            rows = clip.under(faults[start:], range(len(clip.readings[Fault.NONE])))
            run[start : start + len(rows)], speaking[start : start + len(rows)] = rows, True
            start += len(rows) + int(self._random.integers(*PAUSE_STEPS, endpoint=True))
        return run, speaking
