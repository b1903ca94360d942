"""What the voice does in a sentence: the word that stands out, and how the sentence ends."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from oracy_inference.schema.report import Event, EventKind, Span, Word
from oracy_inference.scoring.language.sentences import are_sure, span_of, sure_sentences
from oracy_inference.scoring.language.subject import GRAMMAR_WORDS
from oracy_inference.scoring.language.tokens import without_fillers
from oracy_inference.scoring.phones import pronounce
from oracy_inference.scoring.sound.delivery import FURTHEST_SEMITONES
from oracy_inference.scoring.sound.speech import Speech, rows_in

SURE_PERIODICITY = 0.6
FEWEST_PITCH_ROWS = 5

# Above the sentence's middling word. Any higher is usually the tracker's jump of an octave.
STRESS_SEMITONES = (3.0, 8.0)
FEWEST_PITCHED_WORDS = 4
RIVAL_SEMITONES = 1.5  # above every other word
STRESS_DB = 3.0
STRESS_LENGTH = 1.4
STRESS_PROBABILITY = 0.7
EDGE_SECONDS = 0.06  # a word's times are rough, so its edges may be a neighbour's

ENDING_SECONDS = 0.4
AFTER_SECONDS = 0.3
ENDING_ROWS = 10
ENDING_SEMITONES = 3.5
SETTLED_SEMITONES = 1.0
JUMP_SEMITONES = 3.0  # from row to row: a creak, or the tracker's mistake
FADING_DB = 12.0
FADING_SENTENCE_WORDS = 5


@dataclass(frozen=True)
class Tune:
    """The rows of one sentence that have a sure pitch."""

    time: np.ndarray
    semitones: np.ndarray  # from the sentence's median

    def during(self, span: Span) -> np.ndarray:
        return self.semitones[rows_in(self.time, span)]


def intonation_events(speech: Speech) -> Iterator[Event]:
    if not speech.stands_out:
        return
    burst_ends = np.array([burst.end for burst in speech.bursts])
    for words in sure_sentences(speech):
        following = int(burst_ends[:-1].searchsorted(words[-1].start, "right"))
        end = max(float(burst_ends[following]), words[-1].end)
        # With no pause after it, we cannot be sure where a sentence ends, or that it does.
        has_pause = end - words[-1].end <= AFTER_SECONDS and end < speech.voice.time[-1]
        tune = _tune(speech, Span(words[0].start, end if has_pause else words[-1].end))
        peaks_db = np.array([_peak_db(speech, word) for word in words])
        yield from _stressed(words, tune, peaks_db)
        if has_pause and are_sure(words[-2:]):
            yield from list(_fading(speech, words, end, peaks_db)) or _ending(words, end, tune)


def _tune(speech: Speech, span: Span) -> Tune:
    pitch, rows = speech.pitch, rows_in(speech.pitch.time, span)
    sure = (pitch.quality[rows] >= SURE_PERIODICITY) & ~np.isnan(pitch.hertz[rows])
    semitones = 12 * np.log2(pitch.hertz[rows][sure])
    return Tune(pitch.time[rows][sure], semitones - (np.median(semitones) if sure.any() else 0))


def _peak_db(speech: Speech, span: Span) -> float:
    return float(speech.voice.loudness_db[rows_in(speech.voice.time, span)].max(initial=-np.inf))


def _is_smooth(semitones: np.ndarray) -> bool:
    return bool(
        np.abs(semitones).max() < FURTHEST_SEMITONES
        and np.abs(np.diff(semitones)).max() < JUMP_SEMITONES
    )


def _height(semitones: np.ndarray) -> float:
    """The upper quartile."""
    is_enough = len(semitones) >= FEWEST_PITCH_ROWS
    return float(np.sort(semitones)[3 * len(semitones) // 4]) if is_enough else np.nan


def _stressed(words: list[Word], tune: Tune, peaks_db: np.ndarray) -> Iterator[Event]:
    heights = np.array([_height(tune.during(word)) for word in words])
    known = np.sort(heights[~np.isnan(heights)])
    if len(known) < FEWEST_PITCHED_WORDS or known[-1] - known[-2] < RIVAL_SEMITONES:
        return
    place = int(np.nanargmax(heights))
    word, semitones = words[place], float(known[-1] - np.median(known))
    middle = tune.during(Span(word.start + EDGE_SECONDS, word.end - EDGE_SECONDS))
    lengths = [each.seconds / max(_phone_count(each), 1) for each in words]
    if (
        # Any sentence may start high, and a question ends high.
        0 < place < len(words) - 1
        and STRESS_SEMITONES[0] <= semitones <= STRESS_SEMITONES[1]
        and _height(middle) - known[-2] >= RIVAL_SEMITONES
        and _is_smooth(middle)
        and word.probability >= STRESS_PROBABILITY
        and any(token.text not in GRAMMAR_WORDS for token in without_fillers([word]))
        and (louder_db := peaks_db[place] - np.median(peaks_db)) >= 0
        and (louder_db >= STRESS_DB or lengths[place] >= STRESS_LENGTH * np.median(lengths))
    ):
        values = {"semitones": round(semitones, 1)}
        yield Event(word.start, word.end, EventKind.STRESSED_WORD, values)


def _phone_count(word: Word) -> int:
    return sum(len(pronounce(token.text)) for token in without_fillers([word]))


def _ending(words: list[Word], end: float, tune: Tune) -> Iterator[Event]:
    start = words[-1 if end - words[-1].start >= ENDING_SECONDS else -2].start
    contour = tune.during(Span(start, end))
    if len(contour) < ENDING_ROWS or not _is_smooth(contour):
        return
    # The first and last rows of a voiced sound are bent by the consonants beside them.
    steady = np.median([contour[:-2], contour[1:-1], contour[2:]], axis=0)[1:-1]
    for kind, sign in ((EventKind.RISING_END, 1), (EventKind.FALLING_END, -1)):
        moved = sign * steady
        semitones = float(moved[-1] - moved.min())
        has_settled = moved[-1] > max(moved.max() - SETTLED_SEMITONES, SETTLED_SEMITONES)
        if semitones >= ENDING_SEMITONES and has_settled:
            yield Event(start, end, kind, {"semitones": round(semitones, 1)})


def _fading(speech: Speech, words: list[Word], end: float, peaks_db: np.ndarray) -> Iterator[Event]:
    if len(words) < FADING_SENTENCE_WORDS or span_of(words[-2:]).seconds < ENDING_SECONDS:
        return
    ending = Span(words[-2].start, end)
    last_db = _peak_db(speech, Span(ending.start + EDGE_SECONDS, end))
    if (drop := float(np.median(peaks_db[:-2])) - last_db) >= FADING_DB:
        yield Event(ending.start, end, EventKind.FADING_END, {"drop": round(drop)})
