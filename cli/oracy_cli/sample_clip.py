"""A generated recording, for the demo school, the tests and the benchmarks.

The voice is synthesised. The picture is NASA's public-domain portrait of Eileen Collins, which
scikit-image ships, drifting a little as if the camera were held by hand.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np
from skimage import data

from oracy_inference.dialogue.voice import VOICE_RATE, silence, synthesise
from oracy_inference.pretrained.voice import SAMPLE_VOICE

FRAMES_PER_SECOND = 30


@dataclass(frozen=True)
class Line:
    text: str
    pause_after: float = 0.5
    slowness: float = 1.1


# The long pause and the rushed line are there to give the report something to point at.
SAMPLE_TALK = (
    Line("Hello everyone. Today I want to tell you about my favourite place."),
    Line("It is a small lake near my home, and I go there every summer with my family."),
    Line("In the morning we swim, and then we eat lunch under the trees.", pause_after=3.2),
    Line(
        "Last year we took a boat out to the island and it started to rain so we had to row back"
        " as fast as we could and all of our things got wet.",
        pause_after=0.8,
        slowness=0.72,
    ),
    Line("I love this place because it is quiet and beautiful."),
    Line("Thank you for listening."),
)


def write_sample_clip(target: Path) -> None:
    sound = speak(SAMPLE_TALK)
    write_clip(target, _drifting_portrait(len(sound) / VOICE_RATE), sound)


def speak(lines: Sequence[Line]) -> np.ndarray:
    """float32 [n] at `VOICE_RATE`, the same every time."""
    pieces = [silence(0.6)]
    for line in lines:
        pieces.append(synthesise(SAMPLE_VOICE, line.text, line.slowness, volume=0.6))
        pieces.append(silence(line.pause_after))
    return np.concatenate(pieces)


def _drifting_portrait(seconds: float) -> Iterator[np.ndarray]:
    portrait = data.astronaut()
    for index in range(round(seconds * FRAMES_PER_SECOND)):
        time = index / FRAMES_PER_SECOND
        view = cv2.getRotationMatrix2D((250, 150), 1.2 * math.sin(0.7 * time), 2.0).astype(float)
        view[:, 2] += (230 + 8 * math.sin(0.5 * time), 155 + 4 * math.sin(0.9 * time))
        yield cv2.warpAffine(portrait, view, (960, 540), borderMode=cv2.BORDER_REFLECT)


def write_clip(target: Path, frames: Iterable[np.ndarray], sound: np.ndarray) -> None:
    """An MP4 of RGB `frames` at `FRAMES_PER_SECOND`, with `sound` as `speak` gives it."""
    with av.open(str(target), "w", format="mp4") as container:
        picture = container.add_stream(
            "h264", FRAMES_PER_SECOND, {"preset": "veryfast", "g": str(2 * FRAMES_PER_SECOND)}
        )
        voice = container.add_stream("aac", VOICE_RATE, layout="mono")
        for index, frame in enumerate(frames):
            if index == 0:
                picture.height, picture.width = frame.shape[:2]
            container.mux(picture.encode(av.VideoFrame.from_ndarray(frame, format="rgb24")))
        container.mux(picture.encode())
        samples = av.AudioFrame.from_ndarray(sound[np.newaxis], format="flt", layout="mono")
        samples.sample_rate, samples.pts = VOICE_RATE, 0
        container.mux(voice.encode(samples))
        container.mux(voice.encode())
