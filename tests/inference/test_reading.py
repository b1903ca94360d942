"""Reading marks from sound, through the serving code."""

import numpy as np
import pytest
from scipy.signal import resample_poly

from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import EventKind, Mark, Measure
from oracy_inference.scoring.endpoint import score
from oracy_inference.training.data import read_clips
from oracy_inference.training.serving import Ears

TEXT = """Mr. Green has lived beside the river since 1984.
Every morning he walks to the market and buys fresh bread.
He doesn't hurry, because his friends are always waiting there."""


@pytest.fixture(scope="module")
def ears():
    return Ears()


@pytest.fixture(scope="module")
def talk(ears):
    lines = TEXT.replace("Mr.", "Mister").replace("1984", "nineteen eighty-four").splitlines()
    sound = speak([Line(line) for line in lines])
    return ears.hear(resample_poly(sound, SAMPLE_RATE, VOICE_RATE))


def faults(found):
    return [(word.mark, word.text, word.heard) for word in found.reading if word.mark != Mark.READ]


def test_a_true_reading_has_no_faults(talk):
    found = score(talk, Brief(TEXT))
    assert [word.text for word in found.reading] == TEXT.split()
    assert faults(found) == []
    assert np.all(np.diff([(word.start, word.end) for word in found.reading], axis=0) > 0)
    assert found.measures[Measure.WORDS_CORRECT_PER_MINUTE] == pytest.approx(
        found.measures[Measure.WORDS_PER_MINUTE], rel=0.15
    )
    assert EventKind.ACCURATE_READING in {event.kind for event in found.events}


def test_each_kind_of_miscue_is_heard(talk):
    text = TEXT.replace("river", "yellow river").replace("market", "station").replace("always ", "")
    found = score(talk, Brief(text))
    assert faults(found) == [
        (Mark.SKIPPED, "yellow", None),
        (Mark.REPLACED, "station", "market"),
        (Mark.ADDED, "always", None),
    ]
    assert found.practice_words[0].text == "station"


def test_weak_readers_are_not_told_that_they_read_another_text(ears, data_folder):
    clips = read_clips(data_folder / "speechocean762", "train")
    weak = [clip for clip in clips if 4 <= clip.number("accuracy") <= 5][::25][:5]
    for clip in weak:
        found = score(ears.hear_file(clip.path), Brief(clip.labels["text"]))
        assert found.measures[Measure.TEXT_READ_SHARE] == 1
