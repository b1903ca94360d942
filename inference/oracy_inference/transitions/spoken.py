"""The learner's speech with its silences cut out, as MFCCs and prosody."""

from dataclasses import dataclass

import numpy as np

from oracy_inference.rows import runs, within
from oracy_inference.schema.sound_tracks import PitchTrack, SoundTracks, VoiceTrack
from oracy_inference.scoring.sound.speech import join_speech

VOICED_ABOVE_NOISE_DB = 15.0
UNVOICED_ABOVE_NOISE_DB = 3.0
NOISE_PERCENTILE = 5
UNVOICED_CROSSINGS = 0.25
LONGEST_UNVOICED_ROWS = 9  # 0.3 s


@dataclass(frozen=True)
class Spoken:
    time: np.ndarray  # [n], on the recording's clock
    loudness_db: np.ndarray  # [n]
    features: np.ndarray  # [n, 39 + 3], standardised: MFCCs, then pitch, voicing and loudness


def spoken_rows(segments: list[SoundTracks]) -> Spoken | None:
    """None where the learner says nothing."""
    cues = [segment.cues for segment in segments if segment.cues]
    if not cues:
        return None
    speech = join_speech([segment for segment in segments if segment.cues])
    voice = speech.voice
    kept = endpoints(voice, np.concatenate([each.crossings for each in cues]))
    if kept.sum() < 2 or np.isnan(speech.pitch.hertz).all():
        return None
    cepstrum = np.concatenate([each.cepstrum for each in cues])[kept].astype(np.float32)
    slope = np.gradient(cepstrum, axis=0)
    time, loudness = voice.time[kept], voice.loudness_db[kept]
    features = np.column_stack(
        [cepstrum, slope, np.gradient(slope, axis=0), _pitch_at(time, speech.pitch), loudness]
    )
    features -= features.mean(axis=0)
    features /= features.std(axis=0) + 1e-6
    return Spoken(time, loudness, features)


def endpoints(voice: VoiceTrack, crossings: np.ndarray) -> np.ndarray:
    """bool [n]. Energy finds voiced sounds, and zero crossings the unvoiced ones beside them."""
    above_noise = voice.loudness_db - np.percentile(voice.loudness_db, NOISE_PERCENTILE)
    # Energy alone would take a slammed door or a neighbour for the learner.
    voiced = voice.speaking & (above_noise > VOICED_ABOVE_NOISE_DB)
    hissing = (crossings > UNVOICED_CROSSINGS) & (above_noise > UNVOICED_ABOVE_NOISE_DB)
    sounding = voiced | (hissing & within(voiced, LONGEST_UNVOICED_ROWS) & ~voice.others)
    for first, after in runs(sounding):
        sounding[first:after] = voiced[first:after].any()
    return np.asarray(sounding)


def _pitch_at(time: np.ndarray, pitch: PitchTrack) -> np.ndarray:
    """[n, 2]: log pitch, carried over unvoiced sounds, and the strength of the voicing."""
    voiced = ~np.isnan(pitch.hertz)
    height = np.interp(time, pitch.time[voiced], np.log(pitch.hertz[voiced]))
    return np.stack([height, np.interp(time, pitch.time, pitch.quality)], axis=1, dtype=np.float32)
