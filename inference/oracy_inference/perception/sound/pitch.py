"""The pitch of the voice, by Praat's autocorrelation method."""

import numpy as np
import parselmouth

from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, PitchTrack, VoiceTrack

PITCH_MODEL = f"praat-{parselmouth.PRAAT_VERSION}"
STEP_SECONDS = 0.02
LOWEST_HERTZ = 70
HIGHEST_HERTZ = 600  # a young child's raised voice


def track_pitch(rows: np.ndarray, voice: VoiceTrack) -> PitchTrack:
    if not voice.speaking.any():
        return PitchTrack(np.empty(0), np.empty(0, np.float32), np.empty(0, np.float16))
    sound = parselmouth.Sound(rows.ravel().astype(np.float64), SAMPLE_RATE)
    pitch = sound.to_pitch(STEP_SECONDS, LOWEST_HERTZ, HIGHEST_HERTZ)
    offsets, chosen = pitch.xs(), pitch.selected_array
    voiced = (chosen["frequency"] > 0) & voice.speaking[(offsets / VOICE_ROW_SECONDS).astype(int)]
    return PitchTrack(
        time=voice.time[0] + offsets,
        hertz=np.where(voiced, chosen["frequency"], np.nan).astype(np.float32),
        quality=np.where(voiced, chosen["strength"], 0).astype(np.float16),
    )
