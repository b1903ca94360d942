"""What is perceived in one segment of sound. Times are on the recording's clock."""

import numpy as np
from msgspec import Struct

from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Span, Word

VOICE_ROW_SAMPLES = 512
VOICE_ROW_SECONDS = VOICE_ROW_SAMPLES / SAMPLE_RATE


class VoiceTrack(Struct):
    """One row every `VOICE_ROW_SECONDS`. All arrays are [n]."""

    time: np.ndarray
    speech_probability: np.ndarray
    speaking: np.ndarray  # bool: the learner speaks
    loudness_db: np.ndarray  # relative to full scale
    quality: np.ndarray  # share of the row's samples that are not clipped
    others: np.ndarray  # bool: only other people speak


class PitchTrack(Struct):
    """One row every 20 ms. All arrays are [n]."""

    time: np.ndarray
    hertz: np.ndarray  # NaN where no voice sounds
    quality: np.ndarray  # strength of the periodicity, 0-1


class SoundTracks(Struct, tag="sound"):
    start: float
    end: float
    voice: VoiceTrack
    pitch: PitchTrack
    words: list[Word]  # each word's probability is its quality
    other_language: list[Span]  # speech that is plainly not English, and so has no words
    models: dict[str, str]
