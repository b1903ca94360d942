"""Where the learner speaks, and how loudly."""

import numpy as np
from faster_whisper.vad import get_vad_model
from msgspec.structs import replace

from oracy_inference.perception.sound.neighbours import only_others
from oracy_inference.rows import runs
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
    return replace(heard, speaking=heard.speaking & ~others, others=others)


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
