"""The shape of the sound's spectrum, row by row, for the search for transitions."""

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor

from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.sound_tracks import VOICE_ROW_SAMPLES

MEL_FILTERS = 26
COEFFICIENTS = 13
SILENT_POWER = 1e-10

WINDOW = np.hamming(VOICE_ROW_SAMPLES)
FILTERS = FeatureExtractor.get_mel_filters(SAMPLE_RATE, VOICE_ROW_SAMPLES, MEL_FILTERS).T
# The DCT as a matrix, since importing SciPy's takes longer than a minute of sound does.
COSINES = np.sqrt(2 / MEL_FILTERS) * np.cos(
    np.pi / MEL_FILTERS * np.outer(np.arange(MEL_FILTERS) + 0.5, np.arange(COEFFICIENTS))
)


def cepstrum(rows: np.ndarray) -> np.ndarray:
    """[n, VOICE_ROW_SAMPLES] to [n, COEFFICIENTS] MFCCs."""
    power = np.abs(np.fft.rfft(rows * WINDOW)) ** 2
    return np.asarray(np.log(power @ FILTERS + SILENT_POWER) @ COSINES, np.float16)


def crossings(rows: np.ndarray) -> np.ndarray:
    """[n, VOICE_ROW_SAMPLES] to [n]: the share of samples at which the sign changes."""
    above = rows > rows.mean(axis=1, keepdims=True)
    return np.asarray(np.diff(above).mean(axis=1), np.float16)
