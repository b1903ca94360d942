"""Plants fillers, repeats and restarts in real speech, where nobody has labelled the real ones."""

from itertools import cycle

import numpy as np
from scipy.signal import resample_poly

from oracy_inference.dialogue.voice import VOICE_RATE, synthesise
from oracy_inference.pretrained.voice import SAMPLE_VOICE, WORD_VOICE
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Event, EventKind
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import VOWELS
from oracy_inference.scoring.placing import PlacedWord
from oracy_inference.training.sounds import rms, silence

KINDS = (EventKind.FILLER, EventKind.REPEAT, EventKind.RESTART)
EVERY_WORDS = 4
FILLERS = ("ˈʌː", "ˈʌm", "ˈɜː", "ˈəːm")  # noqa: RUF001  (uh, um, er and erm)
FADE_SAMPLES = 240


def plant(
    sound: np.ndarray, track: PhoneTrack, words: list[PlacedWord], random: np.random.Generator
) -> tuple[np.ndarray, list[Event]]:
    """Repeats and restarts are copies of the speaker's own sound. Fillers are synthetic."""
    pieces: list[np.ndarray] = []
    planted, done, last, kinds = [], 0, 0, cycle(random.permutation(len(KINDS)))
    kind = KINDS[next(kinds)]
    for place, word in enumerate(words[:-1]):
        if place < last + EVERY_WORDS or not (end := _copy_until(kind, track, words, place)):
            continue
        cut = round(word.span.start * SAMPLE_RATE)
        extra = sound[cut : round(end * SAMPLE_RATE)]
        pieces += [_faded(sound[done:cut])]
        if kind == EventKind.FILLER:
            filler = _filler(random)
            extra = filler * (0.8 * rms(extra) / rms(filler))
            pieces.append(silence(random.uniform(0, 0.4)))
        start = sum(map(len, pieces)) / SAMPLE_RATE
        planted.append(Event(start, start + len(extra) / SAMPLE_RATE, kind))
        pieces += [_faded(extra), silence(random.uniform(0.05, 0.5))]
        done, last, kind = cut, place, KINDS[next(kinds)]
    return np.concatenate([*pieces, _faded(sound[done:])]).astype(np.float32), planted


def _copy_until(
    kind: EventKind, track: PhoneTrack, words: list[PlacedWord], place: int
) -> float | None:
    word, following = words[place : place + 2]
    if kind != EventKind.RESTART:
        both = place % 2 and following.span.end - word.span.start < 1.2
        return following.span.end if both else word.span.end
    after_vowel = next((at + 1 for at, phone in enumerate(word.phones) if phone in VOWELS), 0)
    kept = max(after_vowel, 2)
    return float(track.time[word.phone_rows[kept]]) if len(word.phones) >= kept + 2 else None


def _filler(random: np.random.Generator) -> np.ndarray:
    voice = (WORD_VOICE, SAMPLE_VOICE)[random.integers(2)]
    said = synthesise(voice, f"[[{random.choice(FILLERS)}]]", random.uniform(1.3, 2.2), volume=1)
    return np.asarray(resample_poly(said, SAMPLE_RATE, VOICE_RATE))


def _faded(sound: np.ndarray) -> np.ndarray:
    edge = np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1])
    return np.asarray(sound * np.minimum(edge / FADE_SAMPLES, 1))
