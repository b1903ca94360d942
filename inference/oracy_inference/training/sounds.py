"""What rooms, microphones and codecs do to a recording. Sounds are float32 [n] at 16 kHz."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import av
import numpy as np
from scipy.signal import get_window, lfilter, oaconvolve, resample_poly

from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.training.data import read_sound

CODECS = (("aac", 32_000), ("libmp3lame", 24_000), ("libopus", 12_000))
GRAIN = 512
GRAIN_PLAY = 128  # either way, which spans a period of the lowest voice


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


def stretched(sound: np.ndarray, longer: float) -> np.ndarray:
    """At the same pitch, by overlapping grains where their waves agree best (WSOLA)."""
    hop, samples = GRAIN // 2, round(len(sound) * longer)
    padded = np.pad(sound, (GRAIN_PLAY + hop, 4 * GRAIN))
    window, result = get_window("hann", GRAIN), np.zeros(samples + 2 * GRAIN, np.float32)
    taken = GRAIN_PLAY
    for place in range(0, samples + hop, hop):
        result[place : place + GRAIN] += window * padded[taken : taken + GRAIN]
        earliest = round((place + hop) / longer)
        choices = padded[earliest : earliest + GRAIN + 2 * GRAIN_PLAY]
        sequel = padded[taken + hop : taken + hop + GRAIN]
        taken = earliest + int(np.correlate(choices, sequel).argmax())
    return result[hop : hop + samples]


def shifted(sound: np.ndarray, higher: float, longer: float = 1.0) -> np.ndarray:
    """Pitch and formants move together, as they do from an adult to a child."""
    hundredths = round(100 * higher)
    return stretched(resample_poly(sound, 100, hundredths), longer * hundredths / 100)


def rerecorded(
    sound: np.ndarray, random: np.random.Generator, voices: Sequence[np.ndarray] = ()
) -> np.ndarray:
    """In another room, with another microphone. `voices` may talk in the background."""
    if random.random() < 0.4:
        sound = from_afar(sound, random)
    if random.random() < 0.6:
        sound = tilted(sound, random.uniform(-0.8, 0.8))
    sound = with_background(sound, random.uniform(10, 40), random, voices)
    sound = (sound * (gain(random.uniform(-26, -3)) / (abs(sound).max() + 1e-9))).astype(np.float32)
    if random.random() < 0.2:
        sound = reencoded(sound, *CODECS[random.integers(len(CODECS))])
    return sound


def with_background(
    sound: np.ndarray, quieter_db: float, random: np.random.Generator, voices: Sequence[np.ndarray]
) -> np.ndarray:
    """Noise, or now and then `voices` if there are any."""
    if voices and random.random() < 0.35:
        return mixed(sound, babble(voices, len(sound), random), quieter_db)
    return mixed(sound, noise(len(sound), random), quieter_db)


def augmented(
    sound: np.ndarray, random: np.random.Generator, voices: Sequence[np.ndarray] = ()
) -> np.ndarray:
    """Stretched, shifted, cut and recorded again. Its length changes by up to a quarter."""
    if random.random() < 0.7:
        sound = shifted(sound, random.uniform(0.88, 1.3), random.uniform(0.88, 1.14))
    if random.random() < 0.3:
        cut = round(min(random.uniform(0.1, 0.4) * SAMPLE_RATE, len(sound) / 8))
        first = random.integers(len(sound) - cut)
        sound = np.delete(sound, slice(first, first + cut))
    return rerecorded(sound, random, voices)
