"""Adds a known pulse to the skin in real video, or a flicker to its light."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from oracy_inference.scoring.picture.learner import TICK_SECONDS, Learner
from oracy_inference.training.footage import back_and_forth

STRENGTH = 0.005  # green rises and falls by this share of its level
GREEN, BLOOD, WHITE = (0.0, 1.0, 0.0), (0.43, 1.0, 0.69), (1.0, 1.0, 1.0)
SKIN_YCRCB = (0, 133, 77), (255, 173, 127)


@dataclass(frozen=True)
class Planting:
    bpm: float
    colour: tuple[float, float, float]
    on: Literal["ellipse", "box", "skin_colour"] = "ellipse"
    dither: bool = True


def face_boxes(learner: Learner, frames: Sequence[np.ndarray], rate: float) -> np.ndarray:
    """[frames, 4] in pixels. The face must have been found at least once."""
    face, time = learner.face.found(), np.arange(len(frames)) / rate + TICK_SECONDS / 4
    sides = [np.interp(time, face.time, side) for side in face.box.T]
    return np.asarray(np.stack(sides, axis=1) * max(frames[0].shape))


def with_pulse(
    frames: Sequence[np.ndarray], boxes: np.ndarray, time: np.ndarray, planting: Planting
) -> Iterator[np.ndarray]:
    """The frames, back and forth. The pulse runs on, and takes no notice of their turning."""
    random = np.random.default_rng(0)
    wave = STRENGTH * np.sin(2 * np.pi * planting.bpm / 60 * time)
    for at, swell in zip(back_and_forth(np.arange(len(time)), len(frames)), wave, strict=True):
        frame = frames[at].copy()
        centre, half = (boxes[at, :2] + boxes[at, 2:]) / 2, (boxes[at, 2:] - boxes[at, :2]) / 2
        left, top = np.maximum(centre - 1.5 * half, 0).astype(int)
        right, bottom = (centre + 1.5 * half).astype(int)
        near = frame[top:bottom, left:right]
        if planting.on == "skin_colour":
            skin = cv2.inRange(cv2.cvtColor(near, cv2.COLOR_RGB2YCrCb), *map(np.array, SKIN_YCRCB))
        else:
            skin = np.zeros(near.shape[:2], np.uint8)
            outline = tuple(centre - (left, top)), tuple(2.1 * half), 0
            if planting.on == "box":
                cv2.fillConvexPoly(skin, cv2.boxPoints(outline).astype(np.int32), 255)
            else:
                cv2.ellipse(skin, outline, 255, cv2.FILLED)
        # The change is under one level, so plain rounding loses it on darker skin.
        dither = random.random(near.shape, np.float32) if planting.dither else 0.5
        changed = near * (1 + swell * np.array(planting.colour)).astype(np.float32) + dither
        cv2.copyTo(changed.clip(0, 255).astype(np.uint8), skin, near)
        yield frame


def with_flicker(
    frames: Iterable[np.ndarray], time: np.ndarray, hertz: float, strength: float
) -> Iterator[np.ndarray]:
    for frame, light in zip(frames, 1 + strength * np.sin(2 * np.pi * hertz * time), strict=True):
        yield cv2.convertScaleAbs(frame, alpha=light)
