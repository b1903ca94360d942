from dataclasses import replace

import numpy as np
import pytest
from scipy.signal import resample_poly

from benchmarks.hesitations import found_in, hear
from oracy_cli.sample_clip import Line, speak
from oracy_inference.dialogue.voice import VOICE_RATE
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Word
from oracy_inference.scoring.language.findings import COUNTED_AS, language_findings
from oracy_inference.training.sounds import silence

START, END = "Last year I had a very", "fantastic teacher at my school."
TEXT = f"{START} {END}"
UM = "[[\u02c8\u028cm]]"


def spoken(text, slowness=1.1):
    sound = resample_poly(speak([Line(text, slowness=slowness)]), SAMPLE_RATE, VOICE_RATE)
    loud = np.flatnonzero(np.abs(sound) > 0.01)
    return sound[loud[0] : loud[-1]]


def heard(*sounds):
    return hear(np.concatenate([part for sound in sounds for part in (silence(0.4), sound)]))


def hesitations(speech, text=None):
    found = language_findings(speech, Brief(text))
    kinds = [event.kind for event in found.events if event.kind in COUNTED_AS]
    assert all(found.measures[COUNTED_AS[kind]] == kinds.count(kind) for kind in COUNTED_AS)
    return kinds


@pytest.mark.parametrize(
    ("kind", "extra"),
    [
        ("filler", lambda: spoken(UM, slowness=2)),
        ("repeat", lambda: spoken("fantastic teacher")),
        ("restart", lambda: spoken(END)[: round(0.45 * SAMPLE_RATE)]),
    ],
)
def test_a_hesitation_that_the_transcript_lacks_is_found_in_the_sound(kind, extra):
    start, spare = spoken(START), extra()
    speech = heard(start, spare, spoken(END))
    tidy = [Word(at, at + 1, text, 0.9) for at, text in enumerate(TEXT.split())]
    (event,) = found_in(replace(speech, words=tidy))
    assert event.kind == kind
    assert -0.2 < event.start - (len(start) / SAMPLE_RATE + 0.8) < len(spare) / SAMPLE_RATE


def test_a_filler_counts_once_even_if_it_was_written_down():
    start = spoken(START)
    speech = heard(start, spoken(UM, slowness=2), spoken(END))
    first = len(start) / SAMPLE_RATE + 0.8 - len(START.split()) * 0.3
    texts = f"{START} um, {END}".split()
    words = [Word(first + at * 0.3, first + (at + 1) * 0.3, t, 0.9) for at, t in enumerate(texts)]
    assert hesitations(replace(speech, words=words)) == ["filler"]


def test_pauses_and_words_meant_twice_are_no_hesitations():
    twice = spoken("It was very very cold, but I liked it. It was fun. Bye bye.")
    assert hesitations(heard(spoken(START), silence(1), spoken(END), twice)) == []


def test_a_repeat_in_the_text_is_not_the_readers():
    speech = heard(spoken(START), spoken("fantastic"), spoken(END))
    assert hesitations(speech) == ["repeat"]
    assert hesitations(speech, f"{START} FANTASTIC, {END}") == []
