"""Takes real video apart into frames, and plays altered frames to perception as a new recording."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import av
import cv2
import numpy as np

from oracy_inference.media.frames import decode_frames
from oracy_inference.media.painting import fit
from oracy_inference.media.picture_cutting import picture_segments
from oracy_inference.media.probe import probe
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.scoring.picture.learner import Learner, follow_learner
from oracy_inference.training.data import Clip, DataError, explained_refusal
from oracy_inference.training.serving import Ears

LONGEST_SIDE_PIXELS = 640
SENSOR_NOISE_LEVELS = 3.0


@dataclass(frozen=True)
class Coding:
    """H.264. A `crf` of 23 is x264's default, and 18 is near to lossless for the eye."""

    rate: int = 25
    crf: int = 23
    keyframe_seconds: int = 2


def read_frames(path: Path, rate: float, seconds: float) -> list[np.ndarray]:
    """The first `seconds`, as upright RGB of a webcam's size."""
    with explained_refusal(path):
        info = probe(path)
        if info.picture is None:
            raise DataError(f"{path} has no picture.")
        segments = picture_segments(path, info, info.picture)
        frames = (frame for segment in segments for frame in decode_frames(segment, rate))
        return [frame.rgb(LONGEST_SIDE_PIXELS) for frame in islice(frames, round(seconds * rate))]


def read_photo(path: Path) -> np.ndarray:
    photo = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    if photo is None:
        raise DataError(f"{path} is not a picture that can be read.")
    size = fit(photo.shape[1], photo.shape[0], LONGEST_SIDE_PIXELS)
    return cv2.resize(photo, size, interpolation=cv2.INTER_AREA)


def spread_over(clips: Sequence[Clip], most: int) -> list[Clip]:
    """Evenly through the list, so that a large folder takes no longer than a small one."""
    return [clips[at] for at in np.linspace(0, len(clips) - 1, min(most, len(clips)), dtype=int)]


def with_noise(frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """As from a camera's sensor. Each frame gets another cut of one long strip of noise."""
    random = np.random.default_rng(0)
    strip = random.normal(0, SENSOR_NOISE_LEVELS, 6 * LONGEST_SIDE_PIXELS**2).round()
    strip = strip.astype(np.int16)
    for frame in frames:
        noise = strip[random.integers(len(strip) - frame.size) :][: frame.size]
        yield cv2.add(frame, noise.reshape(frame.shape), dtype=cv2.CV_8U)


def back_and_forth(played: np.ndarray, length: int) -> np.ndarray:
    """The row of a short clip to show at each of the rows `played`."""
    last = max(length - 1, 1)
    return np.asarray(np.minimum(last - np.abs(played % (2 * last) - last), length - 1))


def write_frames(target: Path, frames: Iterable[np.ndarray], coding: Coding) -> None:
    keyframes = coding.keyframe_seconds * coding.rate
    options = {"preset": "veryfast", "crf": str(coding.crf), "g": str(keyframes), "threads": "1"}
    with av.open(str(target), "w") as container:
        stream = container.add_stream("h264", coding.rate, options)
        for index, frame in enumerate(frames):
            if index == 0:
                stream.height, stream.width = (side // 2 * 2 for side in frame.shape[:2])
            even = av.VideoFrame.from_ndarray(frame[: stream.height, : stream.width], "rgb24")
            container.mux(stream.encode(even.reformat(format="yuv420p", threads=1)))
        container.mux(stream.encode())


def film(ears: Ears, frames: Iterable[np.ndarray], coding: Coding) -> RecordingTracks:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "take.mp4"
        write_frames(path, frames, coding)
        return ears.see_file(path)


def learner_in(tracks: RecordingTracks) -> Learner:
    return follow_learner(tracks.picture, tracks.media.duration)


def watch_learner(ears: Ears, path: Path) -> Learner:
    return learner_in(ears.see_file(path))


def watch_frames(ears: Ears, frames: Iterable[np.ndarray], coding: Coding) -> Learner:
    return learner_in(film(ears, frames, coding))
