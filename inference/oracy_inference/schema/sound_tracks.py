"""What is perceived in one segment of sound. Times are on the recording's clock."""

from typing import Self

import numpy as np
from msgspec import Struct, structs

from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Span, Word

VOICE_ROW_SAMPLES = 512
VOICE_ROW_SECONDS = VOICE_ROW_SAMPLES / SAMPLE_RATE
UTTERANCE_GAP_ROWS = 24  # a longer pause ends an utterance
FEWEST_SPOKEN_ROWS = 5  # in an utterance
PHONE_ROW_SECONDS = 0.02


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


class Utterance(Struct):
    """Up to 7 s of the learner's speech, as the listener network heard it."""

    start: float
    phones: np.ndarray  # [n, PHONES]: log probabilities, one row every `PHONE_ROW_SECONDS`
    impression: np.ndarray  # [skills]: first guesses at the scores, from the sound alone
    above_noise_db: float


class Tone(Span):
    """How a few seconds of the learner's speech sound to the voice network."""

    logits: np.ndarray  # [VOICE_EMOTIONS]
    quality: float  # 0-1: how well the voice could be read, by its length and the noise


class SoundCues(Struct):
    """Perceived only where emotion is turned on."""

    tones: list[Tone]
    cepstrum: np.ndarray  # [n, 13]: MFCCs, one row for each of the voice track's
    crossings: np.ndarray  # [n]: the zero-crossing rate of the same rows


class SoundTracks(Struct, tag="sound"):
    start: float
    end: float
    voice: VoiceTrack
    pitch: PitchTrack
    words: list[Word]  # each word's probability is its quality
    other_language: list[Span]  # speech that is plainly not English, and so has no words
    models: dict[str, str]
    utterances: list[Utterance] = []
    cues: SoundCues | None = None

    def without_cues(self) -> Self:
        return structs.replace(self, cues=None)
