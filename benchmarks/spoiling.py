"""Plants a long pause, rushing, a quiet voice, an absence or darkness in real footage."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from oracy_cli.sample_clip import FRAMES_PER_SECOND
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Event, EventKind, Span
from oracy_inference.training.sounds import gain, noise, stretched

SLIDE_SECONDS = 0.3
Random = np.random.Generator


@dataclass(frozen=True)
class Footage:
    sound: np.ndarray  # float32 [n] at `SAMPLE_RATE`
    frames: list[np.ndarray]  # RGB at `FRAMES_PER_SECOND`; none for sound alone

    @property
    def seconds(self) -> float:
        return len(self.sound) / SAMPLE_RATE

    def between(self, start: float, end: float) -> "Footage":
        samples, frames = (
            slice(round(start * rate), round(end * rate))
            for rate in (SAMPLE_RATE, FRAMES_PER_SECOND)
        )
        return Footage(self.sound[samples], self.frames[frames])

    def __add__(self, other: "Footage") -> "Footage":
        return Footage(np.concatenate([self.sound, other.sound]), self.frames + other.frames)


def _retimed(part: Footage, sound: np.ndarray) -> Footage:
    """The part's picture, played to fit `sound`."""
    count = round(len(sound) / SAMPLE_RATE * FRAMES_PER_SECOND) if part.frames else 0
    shown = np.linspace(0, len(part.frames), count, endpoint=False, dtype=int)
    return Footage(sound.astype(np.float32), [part.frames[at] for at in shown])


def _paused(part: Footage, random: Random) -> Footage:
    """Dead silence, or the tone of a room."""
    tone = noise(round(random.uniform(2.5, 6) * SAMPLE_RATE), random)
    return _retimed(part, tone * random.choice([0, gain(-60)]))


def _rushed(part: Footage, random: Random) -> Footage:
    return _retimed(part, stretched(part.sound, 1 / random.uniform(1.5, 2)))


def _quietened(part: Footage, random: Random) -> Footage:
    return replace(part, sound=part.sound * gain(-random.uniform(12, 25)))


def _left(part: Footage, random: Random) -> Footage:
    """The person slides out to one side, or is gone at once. The picture's edge stays as a wall."""
    side, is_sudden = random.choice([-1, 1]), random.random() < 0.5
    height, width = part.frames[0].shape[:2]
    place = np.arange(1, len(part.frames) + 1)
    away = np.minimum(place, place[::-1]) / (SLIDE_SECONDS * FRAMES_PER_SECOND) + is_sudden
    frames = [
        cv2.warpAffine(
            frame,
            np.array([[1, 0, side * width * min(share, 1)], [0, 1, 0]], float),
            (width, height),
            borderMode=cv2.BORDER_REPLICATE,
        )
        for frame, share in zip(part.frames, away, strict=True)
    ]
    return replace(part, frames=frames)


def _darkened(part: Footage, random: Random) -> Footage:
    """To 5-30% of the light, by scaling, or by subtracting as FFmpeg's `eq` filter does."""
    kept, usual = random.uniform(0.05, 0.3), float(np.percentile(part.frames[0], 75))
    scale, less = (kept, 0.0) if random.random() < 0.5 else (1.0, (1 - kept) * usual)
    levels = (np.arange(256) * scale - less).clip(0).astype(np.uint8)
    return replace(part, frames=[cv2.LUT(frame, levels) for frame in part.frames])


@dataclass(frozen=True)
class Fault:
    spoil: Callable[[Footage, Random], Footage]
    seconds: tuple[float, float]  # the least and the most of the footage that it replaces
    needs_picture: bool = False


FAULTS = {
    EventKind.LONG_PAUSE: Fault(_paused, (0.05, 0.05)),
    EventKind.FAST_SPEECH: Fault(_rushed, (5, 9)),
    EventKind.QUIET_VOICE: Fault(_quietened, (3, 6)),
    EventKind.OUT_OF_FRAME: Fault(_left, (2, 5), needs_picture=True),
    EventKind.TOO_DARK: Fault(_darkened, (2, 5), needs_picture=True),
}


def plant(
    footage: Footage, kinds: list[EventKind], within: Span, random: Random
) -> tuple[Footage, list[Event]]:
    """One after another in a random order. If they would not fit, all are nearer their shortest."""
    kinds = [kinds[at] for at in random.permutation(len(kinds))]
    least, most = np.array([FAULTS[kind].seconds for kind in kinds]).T
    extra = random.uniform(0, most - least)
    room = within.seconds - least.sum()
    lengths = least + extra * min(1, room / 2 / max(extra.sum(), 1))
    gaps = random.dirichlet(np.full(len(kinds) + 1, 2)) * (within.seconds - lengths.sum())
    spoilt, done, planted = footage.between(0, within.start), within.start, []
    for kind, gap, length in zip(kinds, gaps, lengths, strict=False):
        spoilt += footage.between(done, start := done + gap)
        part = FAULTS[kind].spoil(footage.between(start, done := start + length), random)
        planted.append(Event(spoilt.seconds, spoilt.seconds + part.seconds, kind))
        spoilt += part
    return spoilt + footage.between(done, footage.seconds), planted
