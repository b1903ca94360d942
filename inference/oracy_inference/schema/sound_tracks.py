"""What is perceived in one segment of sound. Times are on the recording's clock."""

import numpy as np
from msgspec import Struct


class VoiceTrack(Struct):
    """One row every 32 ms. All arrays are [n]."""

    time: np.ndarray
    speech_probability: np.ndarray
    loudness_db: np.ndarray  # relative to full scale
    quality: np.ndarray  # share of the row's samples that are not clipped


class PitchTrack(Struct):
    """One row every 20 ms. All arrays are [n]."""

    time: np.ndarray
    hertz: np.ndarray  # NaN where unvoiced
    quality: np.ndarray  # strength of the periodicity, 0-1


class HeardWord(Struct):
    text: str
    start: float
    end: float
    quality: float  # the recogniser's probability


class SoundTracks(Struct, tag="sound"):
    start: float
    end: float
    voice: VoiceTrack
    pitch: PitchTrack
    words: list[HeardWord]
    models: dict[str, str]
