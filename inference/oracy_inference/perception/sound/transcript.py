"""Words on the recording's clock.

Whisper invents words in silence and may stop at a long pause, so it is given only the speech.
"""

from dataclasses import dataclass

import numpy as np

from oracy_inference.perception.sound.recogniser import Heard, Recogniser
from oracy_inference.perception.sound.voice import levelled, runs
from oracy_inference.schema.report import Word
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, VoiceTrack

SHORTEST_SPEECH_SECONDS = 0.25
SPEECH_MARGIN_ROWS = 10
GAP_INSIDE_A_WORD_ROWS = 6
WHISPER_LEADS_SECONDS = 0.1  # its alignment puts words this much before they are heard

FEWEST_WORDS_A_SECOND = 1.0  # of voice; the slowest learners stay above it
SHORTEST_TO_SPLIT_SECONDS = 10.0
SHORTEST_SKIPPED_SECONDS = 2.0


@dataclass(frozen=True)
class Window:
    """Rows of sound with the silences between them left out."""

    rows: np.ndarray
    time: np.ndarray
    speaking: np.ndarray

    def __getitem__(self, chosen: slice | np.ndarray) -> "Window":
        return Window(self.rows[chosen], self.time[chosen], self.speaking[chosen])

    @property
    def spoken_seconds(self) -> float:
        return float(self.speaking.sum()) * VOICE_ROW_SECONDS

    def bursts(self) -> np.ndarray:
        """[bursts, 2]: runs of speech, joined over gaps as short as a consonant's closure."""
        spoken = runs(self.speaking)
        apart = spoken[1:, 0] - spoken[:-1, 1] > GAP_INSIDE_A_WORD_ROWS
        return np.stack([spoken[np.r_[True, apart], 0], spoken[np.r_[apart, True], 1]], axis=1)

    def borders(self) -> np.ndarray:
        """[bursts + 1]: the first row, the middle of each pause, and the end."""
        bursts = self.bursts()
        return np.concatenate([[0], (bursts[:-1, 1] + bursts[1:, 0]) // 2, [len(self.time)]])


def transcribe(rows: np.ndarray, voice: VoiceTrack, recogniser: Recogniser) -> Heard:
    margin = SPEECH_MARGIN_ROWS
    near_speech = np.convolve(voice.speaking, np.ones(2 * margin + 1))[margin:-margin] > 0
    window = Window(rows, voice.time, voice.speaking)[near_speech]
    if window.spoken_seconds < SHORTEST_SPEECH_SECONDS:
        return Heard([])
    return _hear(window, recogniser)


def _hear(window: Window, recogniser: Recogniser) -> Heard:
    """On hard or fading speech Whisper gives up part of the way. Shorter windows go better."""
    heard = recogniser.hear(levelled(window.rows).ravel())
    if heard.other_language:
        return heard
    bursts, borders = window.bursts(), window.borders()
    words = [_placed(word, window.time, bursts) for word in heard.words]
    too_few = len(words) < FEWEST_WORDS_A_SECOND * window.spoken_seconds
    is_long = len(window.time) * VOICE_ROW_SECONDS >= SHORTEST_TO_SPLIT_SECONDS
    if (heard.doubtful or too_few) and is_long and len(bursts) > 1:
        middle = min(borders[1:-1], key=lambda row: abs(row - len(window.time) / 2))
        words, again = [], [window[:middle], window[middle:]]
    else:
        again = _skipped(window, words) if words else []
    words += [word for part in again for word in _hear(part, recogniser).words]
    return Heard(sorted(words, key=lambda word: word.start))


def _skipped(window: Window, words: list[Word]) -> list[Window]:
    """Stretches of speech that got no words."""
    borders = window.borders()
    middles = [(word.start + word.end) / 2 for word in words]
    has_words = np.zeros(len(borders) - 1, bool)
    has_words[np.searchsorted(window.time[borders[1:-1]], middles)] = True
    parts = [window[borders[first] : borders[after]] for first, after in runs(~has_words)]
    return [part for part in parts if part.spoken_seconds >= SHORTEST_SKIPPED_SECONDS]


def _placed(word: Word, time: np.ndarray, bursts: np.ndarray) -> Word:
    """Whisper stretches words over pauses: keep each inside the burst that it overlaps most."""
    span = (np.array([word.start, word.end]) + WHISPER_LEADS_SECONDS) / VOICE_ROW_SECONDS
    overlap = np.minimum(bursts[:, 1], span[1]) - np.maximum(bursts[:, 0], span[0])
    first, after = bursts[overlap.argmax()]
    start = np.clip(span[0], first, after - 1)
    end = np.clip(span[1], start + 1, after)
    start_time, end_time = time[first] + (np.array([start, end]) - first) * VOICE_ROW_SECONDS
    return Word(round(float(start_time), 2), round(float(end_time), 2), word.text, word.probability)
