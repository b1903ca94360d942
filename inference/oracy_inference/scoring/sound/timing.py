"""Pace and pauses."""

from collections.abc import Iterator

import numpy as np

from oracy_inference.rows import greatest_rise
from oracy_inference.schema.report import (
    FLOWING_WORDS_PER_MINUTE,
    LONG_PAUSE_SECONDS,
    TIMELINE_STEP_SECONDS,
    Event,
    EventKind,
    Lane,
    Measure,
    Span,
    Speaker,
    Topic,
    Word,
)
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.sound.rushing import phone_count, rushes
from oracy_inference.scoring.sound.speech import Speech, phrases, rows_in
from oracy_inference.scoring.timeline import lane

FEWEST_WORDS = 5
FEWEST_SECONDS = 2.5
SURE_WORD_PROBABILITY = 0.45
LATE_START_SECONDS = 6.0
# Pace is judged over this many words in a row, so that one quick phrase is not called rushing.
PACE_WINDOW_WORDS = 16
FAST_WORDS_PER_MINUTE = 220
FAST_PHONES_PER_SECOND = 11.5  # or a run of short words would pass for speed
# A slower speaker rushes sooner: at this multiple of their own pace, if that is brisk at all.
FAST_FOR_SPEAKER = 1.7
BRISK_WORDS_PER_MINUTE = 160
SLOW_WORDS_PER_MINUTE = 65
FLOWING_SECONDS = 7.0
FLOWING_LONGEST_PAUSE_SECONDS = 1.0
PACE_LANE_WINDOW_SECONDS = 4.0

TOO_LITTLE_SPEECH = gettext_noop("This recording is too short for us to measure these.")
UNSURE_OF_WORDS = gettext_noop("We were not sure of many words, so we did not work out your speed.")


def english_seconds(speech: Speech) -> float:
    return speech.talk.seconds - sum(span.seconds for span in speech.other_language)


def is_too_little(speech: Speech) -> bool:
    return len(speech.words) < FEWEST_WORDS or english_seconds(speech) < FEWEST_SECONDS


def is_unsure(speech: Speech) -> bool:
    return bool(np.mean([word.probability for word in speech.words]) < SURE_WORD_PROBABILITY)


def timing_findings(speech: Speech, duration: float) -> Speaker:
    talk = speech.talk
    found = Speaker(turns=[talk], words=speech.words, pauses=speech.pauses)
    found.measures = {
        Measure.WORD_COUNT: len(speech.words),
        Measure.SPEAKING_SECONDS: round(talk.seconds, 1),
    }
    long_pauses = [pause for pause in found.pauses if pause.seconds >= LONG_PAUSE_SECONDS]
    found.events = [Event(pause.start, pause.end, EventKind.LONG_PAUSE) for pause in long_pauses]
    if not speech.other_language:
        found.events.append(Event(talk.start, talk.end, EventKind.TALK))
    if talk.start >= LATE_START_SECONDS:
        found.events.append(Event(0.0, talk.start, EventKind.LATE_START))
    if is_too_little(speech):
        found.not_measured = dict.fromkeys((Topic.PACE, Topic.PAUSES), TOO_LITTLE_SPEECH)
        return found
    found.measures |= {
        Measure.LONG_PAUSE_COUNT: len(long_pauses),
        Measure.LONGEST_PAUSE_SECONDS: round(
            max((pause.seconds for pause in found.pauses), default=0.0), 1
        ),
    }
    if is_unsure(speech):
        found.not_measured = {Topic.PACE: UNSURE_OF_WORDS}
        found.events.append(Event(talk.start, talk.end, EventKind.UNSURE_WORDS))
        return found
    found.measures[Measure.WORDS_PER_MINUTE] = round(
        60 * len(speech.words) / english_seconds(speech)
    )
    found.events += _pace_events(speech)
    found.timeline = {Lane.PACE: _pace_lane(speech, duration)}
    return found


def _pace(words: list[Word]) -> float:
    return 60 * len(words) / (words[-1].end - words[0].start)


def _pace_event(kind: EventKind, words: list[Word]) -> Event:
    return Event(words[0].start, words[-1].end, kind, {"pace": round(_pace(words))})


def _english_phrases(speech: Speech, split_at_pause: float) -> list[Span]:
    """Phrases with speech in another language are left out: their words were not counted."""
    return list(filter(speech.is_english, phrases(speech, split_at_pause=split_at_pause)))


def _pace_events(speech: Speech) -> list[Event]:
    # A long pause is reported as itself, so it must not also make the words around it slow.
    runs = [speech.words_in(phrase) for phrase in _english_phrases(speech, LONG_PAUSE_SECONDS)]
    runs = [words for words in runs if words]
    too_fast = _fast_limit(runs)
    uneven = [event for words in runs for event in _uneven_pace(words, too_fast)]
    uneven += [
        rush
        for words in rushes(speech, runs)
        if not any(map((rush := _pace_event(EventKind.FAST_SPEECH, words)).overlaps, uneven))
    ]
    slowest, fastest = FLOWING_WORDS_PER_MINUTE
    flowing = [
        _pace_event(EventKind.FLOWING_SPEECH, words)
        for phrase in _english_phrases(speech, FLOWING_LONGEST_PAUSE_SECONDS)
        if len(words := speech.words_in(phrase)) >= FEWEST_WORDS
        and words[-1].end - words[0].start >= FLOWING_SECONDS
        and slowest <= _pace(words) <= fastest
        and not any(phrase.overlaps(event) for event in uneven)
    ]
    return uneven + flowing


def _fast_limit(runs: list[list[Word]]) -> float:
    seconds = sum(words[-1].end - words[0].start for words in runs)
    usual = 60 * sum(map(len, runs)) / seconds if runs else 0
    return min(max(FAST_FOR_SPEAKER * usual, BRISK_WORDS_PER_MINUTE), FAST_WORDS_PER_MINUTE)


def _uneven_pace(words: list[Word], too_fast: float) -> Iterator[Event]:
    if len(words) < PACE_WINDOW_WORDS:
        return
    index = np.arange(len(words))
    starts, ends = np.array([(word.start, word.end) for word in words]).T
    for kind, limit, sign in (
        (EventKind.FAST_SPEECH, too_fast, 1),
        (EventKind.SLOW_SPEECH, SLOW_WORDS_PER_MINUTE, -1),
    ):
        # Seconds gained on a speaker who keeps to the limit, as each window opens and closes.
        at_open = sign * (index * 60 / limit - starts)[: len(words) - PACE_WINDOW_WORDS + 1]
        at_close = sign * ((index + 1) * 60 / limit - ends)[PACE_WINDOW_WORDS - 1 :]
        if (windows := np.flatnonzero(at_close >= at_open)).size:
            for run in np.split(windows, np.flatnonzero(np.diff(windows) > PACE_WINDOW_WORDS) + 1):
                # The stretch that gains most, so that the ordinary words on each side stay out.
                first, last = greatest_rise(at_open[run], at_close[run])
                stretch = words[run[first] : run[last] + PACE_WINDOW_WORDS]
                event = _pace_event(kind, stretch)
                is_dense = sum(map(phone_count, stretch)) >= FAST_PHONES_PER_SECOND * event.seconds
                if is_dense or limit != FAST_WORDS_PER_MINUTE:
                    yield event


def _pace_lane(speech: Speech, duration: float) -> list[float | None]:
    time = np.arange(TIMELINE_STEP_SECONDS / 2, duration, TIMELINE_STEP_SECONDS)
    middles = np.array([(word.start + word.end) / 2 for word in speech.words])
    pace = np.full(len(time), np.nan)
    for phrase in _english_phrases(speech, LONG_PAUSE_SECONDS):
        if phrase.seconds >= FEWEST_SECONDS:
            inside = rows_in(time, phrase)
            starts = np.maximum(time[inside] - PACE_LANE_WINDOW_SECONDS / 2, phrase.start)
            ends = np.minimum(time[inside] + PACE_LANE_WINDOW_SECONDS / 2, phrase.end)
            counts = np.searchsorted(middles, ends) - np.searchsorted(middles, starts)
            pace[inside] = np.round(60 * counts / (ends - starts))
    return lane(time, pace, duration)
