"""Tells the speech of other people in the room from the learner's.

Level alone cannot: a learner who drops their voice is as quiet as a neighbour. A small network also
weighs whether quiet speech runs through the pauses, and whether it sounds like the loud voice.
"""

from functools import cache

import numpy as np
import onnxruntime

from oracy_inference.runtime import one_thread_session
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.sound_tracks import VOICE_ROW_SAMPLES, VoiceTrack
from oracy_inference.weights import weights_file

NEIGHBOURS_FILE = "neighbours.onnx"
# Above a half, because losing the learner's words is worse than keeping a neighbour's.
OTHERS_ABOVE = 0.6

LEVEL_PERCENTILE = 85
LOUD_WITHIN_DB = 6.0
FLOOR_DB = -50.0
SAME_SYLLABLE_ROWS = 6
WINDOW = np.hanning(2 * VOICE_ROW_SAMPLES).astype(np.float32)
BAND_EDGES = np.geomspace(16, 480, 17).astype(int) - 12  # 60 Hz to 7.3 kHz, roughly in mels
HARMONICS = slice(4, 192)  # up to 3 kHz
PERIODS = np.arange(SAMPLE_RATE // 600, SAMPLE_RATE // 70)


def only_others(rows: np.ndarray, heard: VoiceTrack) -> np.ndarray:
    """bool [n]: where the speech that was heard is not the learner's."""
    if not heard.speaking.any():
        return heard.speaking
    (chance,) = _network().run(None, {"cues": cues(rows, heard)[np.newaxis]})
    return np.asarray(heard.speaking & (chance[0] > OTHERS_ABOVE))


def cues(rows: np.ndarray, heard: VoiceTrack) -> np.ndarray:
    """float32 [cues, n]: each row against the loud speech, so that no voice is learnt by heart."""
    level = np.percentile(heard.loudness_db[heard.speaking], LEVEL_PERCENTILE)
    relative_db = np.maximum(heard.loudness_db - level, FLOOR_DB)
    loud = heard.speaking & (relative_db > -LOUD_WITHIN_DB)
    power = _spectra(rows / np.float32(10 ** (level / 20)))
    bands = np.log10(np.add.reduceat(power, BAND_EDGES, axis=1)[:, :-1] + 0.1)
    octaves, periodicity = _pitch(power)
    from_usual = (octaves - np.median(octaves[loud])).clip(-1.5, 1.5) * periodicity
    columns = [
        relative_db / 10 + 1.5,
        heard.speech_probability,
        heard.speaking,
        periodicity * 2,
        from_usual * 3,
        np.abs(from_usual) * 3,
        _likeness(power, loud) * 3 - 1.5,
        *((bands - bands[loud].mean(axis=0)).T / 2 + 0.5),
    ]
    return np.stack(columns, dtype=np.float32)


def _spectra(rows: np.ndarray) -> np.ndarray:
    """[n, bins]: the power around each row."""
    padded = np.pad(rows.ravel(), VOICE_ROW_SAMPLES // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, len(WINDOW))[::VOICE_ROW_SAMPLES]
    return np.asarray(np.abs(np.fft.rfft(frames * WINDOW)) ** 2 + 1e-4)


def _pitch(power: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rough octaves, and how periodic each row is. Praat would cost several times as much."""
    correlation = np.fft.irfft(np.sqrt(power[:, : HARMONICS.stop]), len(WINDOW))
    by_period = correlation[:, PERIODS] / correlation[:, :1]
    return -np.log2(PERIODS[by_period.argmax(axis=1)]), by_period.max(axis=1).clip(0, 1)


def _likeness(power: np.ndarray, loud: np.ndarray) -> np.ndarray:
    """[n]: how well each row's harmonics match those of some loud row in another syllable."""
    shapes = power[:, HARMONICS] ** 0.25
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-6
    apart = np.abs(np.arange(len(loud))[:, np.newaxis] - np.flatnonzero(loud)) > SAME_SYLLABLE_ROWS
    return np.asarray((shapes @ shapes[loud].T * apart).max(axis=1))


@cache
def _network() -> onnxruntime.InferenceSession:
    return one_thread_session(weights_file(NEIGHBOURS_FILE))
