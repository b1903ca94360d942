"""A segment of sound in, its tracks out."""

import numpy as np

from oracy_inference.perception.sound.pitch import PITCH_MODEL, track_pitch
from oracy_inference.perception.sound.recogniser import Heard, Recogniser
from oracy_inference.perception.sound.voice import (
    VOICE_MODEL,
    as_rows,
    levelled,
    runs,
    track_voice,
)
from oracy_inference.pretrained import RECOGNISER
from oracy_inference.schema.media import SoundSegment
from oracy_inference.schema.report import Word
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, SoundTracks, VoiceTrack

SHORTEST_SPEECH_SECONDS = 0.25
FEWEST_WORDS_A_SECOND = 1.0  # of voice; the slowest learners stay above it
SHORTEST_TO_SPLIT_SECONDS = 10.0
SPEECH_MARGIN_ROWS = 10
GAP_INSIDE_A_WORD_ROWS = 6


def perceive_sound(segment: SoundSegment, recogniser: Recogniser) -> SoundTracks:
    rows = as_rows(segment.samples.astype(np.float32) / 32768)
    voice = track_voice(rows, segment.start)
    heard = _hear_speech(rows, voice, recogniser)
    return SoundTracks(
        start=segment.start,
        end=segment.end,
        voice=voice,
        pitch=track_pitch(rows, voice),
        words=heard.words,
        other_language=heard.other_language,
        models={"voice": VOICE_MODEL, "words": RECOGNISER.version, "pitch": PITCH_MODEL},
    )


def _hear_speech(rows: np.ndarray, voice: VoiceTrack, recogniser: Recogniser) -> Heard:
    """Whisper invents words in silence and may stop at a long pause, so it only gets the speech."""
    if _seconds(voice.speaking) < SHORTEST_SPEECH_SECONDS:
        return Heard([])
    rows = levelled(rows)

    def hear(kept: np.ndarray) -> Heard:
        heard = recogniser.hear(rows[kept].ravel())
        bursts = _bursts(voice.speaking[kept])
        too_few = len(heard.words) < FEWEST_WORDS_A_SECOND * _seconds(voice.speaking[kept])
        doubtful = heard.doubtful or (too_few and not heard.other_language)
        if doubtful and (middle := _middle_pause(bursts)):
            # On hard speech Whisper gives up part of the way through. Shorter windows go better.
            return Heard(hear(kept[:middle]).words + hear(kept[middle:]).words)
        words = [_placed(word, voice.time[kept], bursts) for word in heard.words]
        return Heard(words, heard.other_language)

    return hear(np.flatnonzero(_widened(voice.speaking, SPEECH_MARGIN_ROWS)))


def _seconds(speaking: np.ndarray) -> float:
    return float(speaking.sum()) * VOICE_ROW_SECONDS


def _middle_pause(bursts: np.ndarray) -> int | None:
    """A row that splits the speech about in half, if it is long enough to be worth splitting."""
    first, after = bursts[0, 0], bursts[-1, 1]
    if len(bursts) < 2 or (after - first) * VOICE_ROW_SECONDS < SHORTEST_TO_SPLIT_SECONDS:
        return None
    pauses = (bursts[:-1, 1] + bursts[1:, 0]) // 2
    return int(pauses[np.abs(pauses - (first + after) / 2).argmin()])


def _widened(holds: np.ndarray, rows: int) -> np.ndarray:
    return np.convolve(holds, np.ones(2 * rows + 1))[rows:-rows] > 0


def _bursts(speaking: np.ndarray) -> np.ndarray:
    """[bursts, 2]: runs of speech, joined over gaps as short as the closure of a consonant."""
    spoken = runs(speaking)
    apart = spoken[1:, 0] - spoken[:-1, 1] > GAP_INSIDE_A_WORD_ROWS
    return np.stack([spoken[np.r_[True, apart], 0], spoken[np.r_[apart, True], 1]], axis=1)


def _placed(word: Word, time: np.ndarray, bursts: np.ndarray) -> Word:
    """Whisper stretches words over pauses: keep each inside the burst that it overlaps most."""
    span = np.array([word.start, word.end]) / VOICE_ROW_SECONDS
    overlap = np.minimum(bursts[:, 1], span[1]) - np.maximum(bursts[:, 0], span[0])
    first, after = bursts[overlap.argmax()]
    start = np.clip(span[0], first, after - 1)
    end = np.clip(span[1], start + 1, after)
    start_time, end_time = time[first] + (np.array([start, end]) - first) * VOICE_ROW_SECONDS
    return Word(round(float(start_time), 2), round(float(end_time), 2), word.text, word.probability)
