"""Where speech breaks too often, in the wrong place, or not at all."""

from collections.abc import Iterator
from itertools import groupby
from statistics import fmean

import numpy as np

from oracy_inference.rows import level_db
from oracy_inference.schema.report import (
    LONG_PAUSE_SECONDS,
    Event,
    EventKind,
    Span,
    Word,
    starting_in,
)
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.scoring.language.flow import between_clauses
from oracy_inference.scoring.language.sentences import are_sure, ends_sentence, sure_sentences
from oracy_inference.scoring.language.tokens import tokens_of, without_fillers
from oracy_inference.scoring.sound.speech import SHORTEST_PAUSE_SECONDS, Speech, phrases, rows_in
from oracy_inference.scoring.timeline import stretches

CLAUSE_PAUSE_SECONDS = 0.8
BESIDE_SECONDS = 0.4  # a word further from a pause may not be the one next to it

CHOPPY_SECONDS = 6.0
CHOPPY_RUNS = 5
CHOPPY_RUN_WORDS = range(1, 4)
CHOPPY_MEAN_WORDS = 2.2
LONGEST_WORD_SECONDS = 1.0  # a run that is longer for each word holds some that were not heard

BREATHLESS_SECONDS = 10.0
BREATHLESS_WORDS = 20
BREATH_DB = 15.0  # under the level of speech

CUT_ROWS = slice(-4, -1)  # the last row is padded with silence
STILL_LOUD_DB = 12.0
LAST_WORD_SECONDS = 0.6
PUNCTUATED_WORDS = 35


def phrasing_events(speech: Speech, read_aloud_text: str | None) -> list[Event]:
    return [
        *_pauses_in_clauses(speech, read_aloud_text or ""),
        *_choppy(speech),
        *_breathless(speech),
        *_cut_off(speech),
    ]


def _pauses_in_clauses(speech: Speech, text: str) -> Iterator[Event]:
    inside = [
        pause
        for pause, is_between in zip(speech.pauses, between_clauses(speech), strict=True)
        if not is_between and CLAUSE_PAUSE_SECONDS <= pause.seconds < LONG_PAUSE_SECONDS
    ]
    in_sentence = {id(word) for words in sure_sentences(speech) for word in words[:-1]}
    may_pause_after = _closing_words(text) if inside else set()
    for pause in inside:
        following = starting_in(speech.words, pause).stop
        if not 0 < following < len(speech.words):
            continue
        before, after = around = speech.words[following - 1 : following + 1]
        if (
            id(before) in in_sentence
            and are_sure(around)
            and max(pause.start - before.end, after.start - pause.end) <= BESIDE_SECONDS
            and may_pause_after.isdisjoint(token.text for token in tokens_of([before]))
        ):
            yield Event(pause.start, pause.end, EventKind.PAUSE_IN_CLAUSE)


def _closing_words(text: str) -> set[str]:
    """A reader is right to pause at a comma or the end of a line that Whisper did not write."""
    written = [Word(0, 0, word, 1) for line in text.splitlines() for word in f"{line},".split()]
    return {token.text for token in tokens_of(written) if token.closes}


def _choppy(speech: Speech) -> Iterator[Event]:
    def words_in(burst: Span) -> int:
        return len({id(token.word) for token in without_fillers(speech.words_in(burst))})

    def is_short(burst: Span) -> bool:
        count = words_in(burst)
        return count in CHOPPY_RUN_WORDS and burst.seconds <= count * LONGEST_WORD_SECONDS

    starts = np.array([burst.start for burst in speech.bursts])
    for phrase in phrases(speech, split_at_pause=LONG_PAUSE_SECONDS):
        for short, grouped in groupby(speech.bursts[rows_in(starts, phrase)], is_short):
            if not short or len(bursts := list(grouped)) < CHOPPY_RUNS:
                continue
            span, mean = Span(bursts[0].start, bursts[-1].end), fmean(map(words_in, bursts))
            if span.seconds >= CHOPPY_SECONDS and mean <= CHOPPY_MEAN_WORDS:
                values = {"run_words": round(mean, 1)}
                yield Event(span.start, span.end, EventKind.CHOPPY_SPEECH, values)


def _breathless(speech: Speech) -> Iterator[Event]:
    """By loudness as well, because the voice detector runs on over a quick breath."""
    voice = speech.voice
    if not speech.stands_out:
        return
    for burst in speech.bursts:
        if burst.seconds < BREATHLESS_SECONDS:
            continue
        rows = rows_in(voice.time, burst)
        for span in stretches(
            voice.time[rows],
            voice.loudness_db[rows] > level_db(voice.loudness_db[rows]) - BREATH_DB,
            row_seconds=VOICE_ROW_SECONDS,
            bridge=SHORTEST_PAUSE_SECONDS,
            shortest=BREATHLESS_SECONDS,
        ):
            if len(speech.words_in(span)) >= BREATHLESS_WORDS:
                yield Event(span.start, span.end, EventKind.BREATHLESS)


def _cut_off(speech: Speech) -> Iterator[Event]:
    """The sound and the words must agree: a trimmed clip may show either sign alone."""
    voice, words = speech.voice, speech.words[-PUNCTUATED_WORDS:]
    if not (speech.stands_out and voice.speaking[CUT_ROWS].all()):
        return
    end = round(float(voice.time[-1]), 2)
    usual_db = level_db(voice.loudness_db[voice.speaking])
    if (
        voice.loudness_db[CUT_ROWS].mean() > usual_db - STILL_LOUD_DB
        and end - words[-1].end <= LAST_WORD_SECONDS
        and not ends_sentence(words[-1])
        and any(token.closes for token in tokens_of(words))
    ):
        yield Event(words[-3:][0].start, end, EventKind.CUT_OFF)
