"""What rooms, microphones and codecs do to a recording. Sounds are float32 [n] at 16 kHz."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import av
import numpy as np
from scipy.signal import lfilter, oaconvolve

from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.training.data import read_sound


def rms(sound: np.ndarray) -> float:
    return float(np.sqrt(np.mean(sound**2))) + 1e-9


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def silence(seconds: float) -> np.ndarray:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def tilted(sound: np.ndarray, dullness: float) -> np.ndarray:
    """Duller as `dullness` nears 1, and thinner as it nears -1."""
    return np.asarray(lfilter([1 - abs(dullness)], [1, -dullness], sound), np.float32)


def noise(samples: int, random: np.random.Generator) -> np.ndarray:
    """From hiss to rumble, with an RMS of 1."""
    white = random.standard_normal(samples + 1, np.float32)
    coloured = tilted(white, random.choice([0, 0.7, 0.95, 0.99]))
    return np.asarray(coloured[1:] / rms(coloured))


def from_afar(sound: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """With a room's echo, at the same level."""
    echo = noise(round(random.uniform(0.2, 0.7) * SAMPLE_RATE), random)
    echo *= np.geomspace(1, 1e-3, len(echo))
    echo *= gain(random.uniform(-15, 3)) / np.linalg.norm(echo)
    echo[0] = 1
    echoed = oaconvolve(sound, echo)[: len(sound)]
    return np.asarray(echoed * (rms(sound) / rms(echoed)))


def babble(voices: Sequence[np.ndarray], samples: int, random: np.random.Generator) -> np.ndarray:
    """All of `voices` at once, equally loud, each looped from a random place."""
    looped = [np.resize(np.roll(v / rms(v), random.integers(len(v))), samples) for v in voices]
    return np.asarray(np.sum(looped, axis=0))


def mixed(sound: np.ndarray, background: np.ndarray, quieter_db: float) -> np.ndarray:
    return np.asarray(sound + background * (rms(sound) / rms(background) * gain(-quieter_db)))


def reencoded(sound: np.ndarray, codec: str, bits_per_second: int) -> np.ndarray:
    with tempfile.NamedTemporaryFile(suffix=".mka") as file:
        with av.open(file.name, "w") as container:
            stream = container.add_stream(
                codec, SAMPLE_RATE, bit_rate=bits_per_second, layout="mono"
            )
            assert isinstance(stream, av.AudioStream)
            frame = av.AudioFrame.from_ndarray(sound[np.newaxis], format="flt", layout="mono")
            frame.sample_rate, frame.pts = SAMPLE_RATE, 0
            container.mux([*stream.encode(frame), *stream.encode()])
        return read_sound(Path(file.name))
