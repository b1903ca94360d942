"""How high, how varied and how fast a passage is spoken. The microphone's gain changes nothing."""

import numpy as np

from oracy_inference.rows import runs
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, PitchTrack, VoiceTrack

PROSODY_FEATURES = 19
USUAL_HERTZ = 200.0
FEWEST_VOICED_ROWS = 3
LARGEST_STEP = 3.0  # semitones from row to row; more is the tracker jumping an octave
SYLLABLE_WINDOW = np.array([0.25, 0.5, 0.25])


def prosody(voice: VoiceTrack, pitch: PitchTrack, part: slice) -> np.ndarray:
    """[PROSODY_FEATURES] of the voice track's rows `part`, in which the learner must speak."""
    time, speaking = voice.time[part], voice.speaking[part]
    pitched = slice(*np.searchsorted(pitch.time, [time[0], time[-1] + VOICE_ROW_SECONDS]))
    voiced, loudness = np.isfinite(pitch.hertz[pitched]), voice.loudness_db[part]
    seconds = speaking.sum() * VOICE_ROW_SECONDS
    return np.array(
        [
            *_melody(pitch.hertz[pitched], pitch.quality[pitched]),
            *_loudness_shape(loudness[speaking]),
            _syllables(loudness, speaking) / seconds,
            len(runs(voiced)) / seconds,
            voiced.sum() / speaking.sum(),
            speaking.mean(),
        ],
        np.float32,
    )


def _melody(hertz: np.ndarray, strength: np.ndarray) -> list[float]:
    semitones = 12 * np.log2(hertz / USUAL_HERTZ)
    voiced = np.isfinite(semitones)
    if voiced.sum() < FEWEST_VOICED_ROWS:
        return [0.0] * 9
    steps, bends = np.diff(semitones), np.diff(semitones, 2)
    steps, bends = steps[abs(steps) < LARGEST_STEP], bends[abs(bends) < LARGEST_STEP]
    low, lower, middle, upper, high = np.percentile(semitones[voiced], [10, 25, 50, 75, 90])
    return [
        middle,
        np.log1p(upper - lower),
        np.log1p(high - middle),
        np.log1p(middle - low),
        _rise(semitones[voiced]),
        abs(steps).sum() / max(len(steps), 1),
        (steps > 0).sum() / max(len(steps), 1),
        abs(bends).sum() / max(len(bends), 1),  # a trembling voice
        strength[voiced].mean(dtype=np.float32),
    ]


def _loudness_shape(decibels: np.ndarray) -> list[float]:
    low, middle, high = np.percentile(decibels, [10, 50, 90])
    return [
        decibels.std(),
        high - middle,
        middle - low,
        decibels.max() - high,
        abs(np.diff(decibels)).mean(),
        _rise(decibels),
    ]


def _rise(values: np.ndarray) -> float:
    first, second = np.array_split(values, 2)
    return float(np.median(second) - np.median(first))


def _syllables(decibels: np.ndarray, speaking: np.ndarray) -> int:
    rising = np.diff(np.convolve(decibels, SYLLABLE_WINDOW, "valid")) > 0
    return int((rising[:-1] & ~rising[1:] & speaking[2:-2]).sum())
