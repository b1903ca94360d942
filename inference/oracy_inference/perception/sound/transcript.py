"""Words on the recording's clock.

Whisper invents words in silence and may stop at a long pause, so it is given only the speech.
"""

from dataclasses import dataclass, field

import numpy as np

from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.perception.sound.voice import levelled
from oracy_inference.rows import greatest_rise, runs, within
from oracy_inference.schema.report import Span, Word
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, VoiceTrack

SHORTEST_SPEECH_SECONDS = 0.25
SPEECH_MARGIN_ROWS = 10
GAP_INSIDE_A_WORD_ROWS = 6
WHISPER_LEADS_SECONDS = 0.1  # its alignment puts words this much before they are heard
LONGEST_WORD_SECONDS = 1.0  # it stretches a word back over whatever it skipped

FEWEST_WORDS_A_SECOND = 1.0  # of voice; the slowest learners stay above it
SHORTEST_TO_SPLIT_SECONDS = 10.0
SHORTEST_SKIPPED_SECONDS = 2.0
MIXED_BELOW_ENGLISH = 0.5
SURE_PROBABILITY = 0.7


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

    def burst_of(self, words: list[Word]) -> np.ndarray:
        middles = [(word.start + word.end) / 2 for word in words]
        return np.searchsorted(self.time[self.borders()[1:-1]], middles)

    def span(self) -> Span:
        spoken = self.time[self.speaking]
        return Span(round(float(spoken[0]), 2), round(float(spoken[-1]) + VOICE_ROW_SECONDS, 2))


@dataclass(frozen=True)
class Transcript:
    words: list[Word] = field(default_factory=list)
    other_language: list[Span] = field(default_factory=list)

    def __add__(self, other: "Transcript") -> "Transcript":
        return Transcript(
            sorted(self.words + other.words, key=lambda word: word.start),
            self.other_language + other.other_language,
        )


def transcribe(rows: np.ndarray, voice: VoiceTrack, recogniser: Recogniser) -> Transcript:
    window = Window(rows, voice.time, voice.speaking)[within(voice.speaking, SPEECH_MARGIN_ROWS)]
    if window.spoken_seconds < SHORTEST_SPEECH_SECONDS:
        return Transcript()
    return _hear(window, recogniser)


def _hear(window: Window, recogniser: Recogniser) -> Transcript:
    """On hard or fading speech Whisper gives up part of the way. Shorter windows go better."""
    heard = recogniser.hear(levelled(window.rows).ravel())
    if heard.other_language:
        return Transcript(other_language=[window.span()])
    bursts = window.bursts()
    found = Transcript([_placed(word, window.time, bursts) for word in heard.words])
    too_few = len(found.words) < FEWEST_WORDS_A_SECOND * window.spoken_seconds
    is_long = len(window.time) * VOICE_ROW_SECONDS >= SHORTEST_TO_SPLIT_SECONDS
    if (heard.doubtful or too_few) and is_long and len(bursts) > 1:
        middle = min(window.borders()[1:-1], key=lambda row: abs(row - len(window.time) / 2))
        return _hear(window[:middle], recogniser) + _hear(window[middle:], recogniser)
    if not found.words:
        return found
    skipped = _skipped(window, found.words)
    if heard.english_probability < MIXED_BELOW_ENGLISH:
        found = _without_translation(window, found.words, recogniser)
    return sum((_hear(part, recogniser) for part in skipped), found)


def _skipped(window: Window, words: list[Word]) -> list[Window]:
    """Stretches of speech that got no words."""
    borders = window.borders()
    has_words = np.bincount(window.burst_of(words), minlength=len(borders) - 1) > 0
    parts = [window[borders[first] : borders[after]] for first, after in runs(~has_words)]
    return [part for part in parts if part.spoken_seconds >= SHORTEST_SKIPPED_SECONDS]


def _without_translation(window: Window, words: list[Word], recogniser: Recogniser) -> Transcript:
    """Beside English, Whisper translates another language. Check its least sure bursts alone."""
    borders = window.borders()
    doubts = [SURE_PROBABILITY - word.probability for word in words]
    doubt_so_far = np.r_[0, np.bincount(window.burst_of(words), doubts, len(borders) - 1).cumsum()]
    first, after = greatest_rise(doubt_so_far, doubt_so_far)
    suspect = window[borders[first] : borders[after]]
    is_part = SHORTEST_SKIPPED_SECONDS <= suspect.spoken_seconds < window.spoken_seconds
    if not (is_part and recogniser.is_other_language(levelled(suspect.rows).ravel())):
        return Transcript(words)
    span = suspect.span()
    return Transcript([word for word in words if not word.overlaps(span)], [span])


def _placed(word: Word, time: np.ndarray, bursts: np.ndarray) -> Word:
    """Whisper stretches words over pauses: keep each inside the burst that it overlaps most."""
    begins = max(word.start, word.end - LONGEST_WORD_SECONDS)
    span = (np.array([begins, word.end]) + WHISPER_LEADS_SECONDS) / VOICE_ROW_SECONDS
    overlap = np.minimum(bursts[:, 1], span[1]) - np.maximum(bursts[:, 0], span[0])
    first, after = bursts[overlap.argmax()]
    start = np.clip(span[0], first, after - 1)
    end = np.clip(span[1], start + 1, after)
    start_time, end_time = time[first] + (np.array([start, end]) - first) * VOICE_ROW_SECONDS
    return Word(round(float(start_time), 2), round(float(end_time), 2), word.text, word.probability)
