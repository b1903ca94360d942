"""A minute of 720p30 H.264 talking video."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import av
import cv2
import numpy as np
from faster_whisper import decode_audio

from oracy_cli.sample_clip import FRAMES_PER_SECOND, write_clip
from oracy_inference.dialogue.voice import VOICE_RATE

SECONDS = 60
WIDTH, HEIGHT = 1280, 720


def write_minute(source: Path, target: Path) -> None:
    """Loop `source`. An upright phone video keeps its middle square, which holds the hands."""
    sound = np.resize(decode_audio(str(source), VOICE_RATE), SECONDS * VOICE_RATE)
    frames = (frame for path in cycle([source]) for frame in _frames_at_720p30(path))
    write_clip(target, islice(frames, SECONDS * FRAMES_PER_SECOND), sound)


def _frames_at_720p30(source: Path) -> Iterator[np.ndarray]:
    shown = 0
    with av.open(str(source)) as container:
        for frame in container.decode(video=0):
            scale = min(HEIGHT / min(frame.height, frame.width), WIDTH / frame.width)
            placing = np.array(
                [
                    [scale, 0, (WIDTH - scale * frame.width) / 2],
                    [0, scale, (HEIGHT - scale * frame.height) / 2],
                ]
            )
            picture = cv2.warpAffine(
                frame.to_ndarray(format="rgb24"),
                placing,
                (WIDTH, HEIGHT),
                borderMode=cv2.BORDER_REPLICATE,
            )
            while shown / FRAMES_PER_SECOND <= frame.time:
                shown += 1
                yield picture
