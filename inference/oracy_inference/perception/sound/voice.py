"""Where the learner speaks, and how loudly."""

import numpy as np
from faster_whisper.vad import get_vad_model
from msgspec.structs import replace

from oracy_inference.perception.sound.neighbours import only_others
from oracy_inference.rows import level_db, runs
from oracy_inference.schema.sound_tracks import VOICE_ROW_SAMPLES, VOICE_ROW_SECONDS, VoiceTrack

VOICE_MODEL = "silero-vad-6"
SPEECH_STARTS_ABOVE = 0.5
SPEECH_GOES_ON_ABOVE = 0.3
SHORTEST_SPEECH_ROWS = 3
# The detector lags behind the end of a word. Rows this far under the speech are not part of it.
SPEECH_FADES_DB = 35.0
CLIPPED_ABOVE = 0.985
SILENCE_DB = -100.0
# Enough for a quiet child, yet too little to turn the far side of the room into speech.
MOST_GAIN = 16.0

SECOND_LISTEN_ROWS = 45
PAUSE_EDGE_ROWS = 6
SOFTEST_LEARNER_DB = 27.0  # under their usual level
FEWEST_OTHERS_ROWS = 8


def as_rows(waveform: np.ndarray) -> np.ndarray:
    """[n] to [rows, VOICE_ROW_SAMPLES], padded with silence."""
    return np.pad(waveform, (0, -len(waveform) % VOICE_ROW_SAMPLES)).reshape(-1, VOICE_ROW_SAMPLES)


def levelled(rows: np.ndarray) -> np.ndarray:
    """A copy at the level that the networks were trained on."""
    peak = float(np.percentile(np.abs(rows).max(axis=1), 98))
    louder: np.ndarray = rows * (0.5 / max(peak, 0.5 / MOST_GAIN))
    return louder.clip(-1, 1)


def track_voice(rows: np.ndarray, start: float) -> VoiceTrack:
    heard = track_any_voice(rows, start)
    others = only_others(rows, heard)
    # Only in a quiet room: among neighbours, faint speech in a pause is more likely theirs.
    if others.sum() < FEWEST_OTHERS_ROWS and (soft := _soft_speech(rows, heard)).any():
        fuller = replace(heard, speaking=heard.speaking | soft)
        if only_others(rows, fuller).sum() < FEWEST_OTHERS_ROWS:
            heard = fuller
    return replace(heard, speaking=heard.speaking & ~others, others=others)


def _soft_speech(rows: np.ndarray, heard: VoiceTrack) -> np.ndarray:
    """After loud speech the detector can miss a soft voice, so each long pause is heard alone."""
    soft = np.zeros(len(rows), bool)
    for first, after in runs(heard.speaking).ravel()[1:-1].reshape(-1, 2):
        if after - first < SECOND_LISTEN_ROWS:
            continue
        pause = slice(first + PAUSE_EDGE_ROWS, after - PAUSE_EDGE_ROWS)
        softest_db = level_db(heard.loudness_db[heard.speaking]) - SOFTEST_LEARNER_DB
        if level_db(heard.loudness_db[pause]) > softest_db:
            soft[pause] = track_any_voice(rows[pause], 0).speaking
    return soft


def track_any_voice(rows: np.ndarray, start: float) -> VoiceTrack:
    """As if every voice were the learner's."""
    probability = get_vad_model()(levelled(rows).ravel()).ravel()
    loudness = 10 * np.log10(np.maximum(rows.var(axis=1), 10 ** (SILENCE_DB / 10)))
    return VoiceTrack(
        time=start + np.arange(len(rows)) * VOICE_ROW_SECONDS,
        speech_probability=probability.astype(np.float16),
        speaking=_speaking(probability, loudness),
        loudness_db=loudness.astype(np.float32),
        quality=(np.abs(rows) < CLIPPED_ABOVE).mean(axis=1, dtype=np.float32),
        others=np.zeros(len(rows), bool),
    )


def _speaking(probability: np.ndarray, loudness: np.ndarray) -> np.ndarray:
    speaking = np.zeros(len(probability), bool)
    for first, after in runs(probability > SPEECH_GOES_ON_ABOVE):
        run = slice(first, after)
        if (probability[run] > SPEECH_STARTS_ABOVE).sum() >= SHORTEST_SPEECH_ROWS:
            speaking[run] = loudness[run] > loudness[run].max() - SPEECH_FADES_DB
    return speaking
