"""Corrected words get times, and the real scoring keeps and follows them."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.signal import resample_poly

from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.edits import Edit, edited_words, with_edits
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Mark, Measure, Skill, Word
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.scoring.endpoint import score
from oracy_inference.training.serving import Ears

FIRST = "Every morning he walks to the market and buys fresh bread."
SECOND = "His friends are always waiting there."
WORDS = [Word(0, 0.5, "I", 0.9), Word(0.5, 1, "like", 0.8), Word(3, 3.5, "cats.", 0.7)]


def speech(*spans):
    return np.concatenate([np.arange(*span, VOICE_ROW_SECONDS) for span in spans])


def retyped(text, spoken=((0, 1), (3, 3.5))):
    words = edited_words(WORDS, [Edit(0, 3.5, text)], speech(*spoken))
    assert [word.text for word in words] == text.split()
    assert all(0 <= word.start < word.end <= 3.5 for word in words)
    assert all(one.end <= other.start for one, other in pairwise(words))
    return {word.text: (word.start, word.end, word.probability) for word in words}


def test_words_that_stay_or_are_swapped_keep_their_times():
    assert retyped("i love Cats!") == {
        "i": (0, 0.5, 0.9),
        "love": (0.5, 1, 1),
        "Cats!": (3, 3.5, 0.7),
    }
    assert retyped("I cats.") == {"I": (0, 0.5, 0.9), "cats.": (3, 3.5, 0.7)}
    assert retyped("") == {}


def test_a_missed_word_takes_the_speech_that_no_word_had():
    words = retyped("I like big cats.", [(0, 1), (2.6, 3.5)])
    assert words["big"] == pytest.approx((2.6, 3, 1), abs=0.04)
    assert (words["like"], words["cats."]) == ((0.5, 1, 0.8), (3, 3.5, 0.7))


@pytest.mark.parametrize("text", ["So I like cats.", "I really like cats.", "a b c d e f g h " * 4])
def test_words_with_no_room_share_a_neighbours_and_stay_out_of_pauses(text):
    assert all(end < 1.1 or start >= 3 for start, end, _ in retyped(text).values())


def test_an_edit_works_on_what_the_one_before_left():
    edits = [Edit(0, 1, "We do like"), Edit(3, 3.5, "dogs."), Edit(0, 1, "We all do like")]
    assert [word.text for word in edited_words(WORDS, edits)] == [
        "We",
        "all",
        "do",
        "like",
        "dogs.",
    ]
    assert [word.text for word in WORDS] == ["I", "like", "cats."]


@pytest.fixture(scope="module")
def talk():
    return Ears().hear(resample_poly(speak([Line(FIRST), Line(SECOND)]), SAMPLE_RATE, VOICE_RATE))


def corrected(talk, *texts):
    """With the first sentence typed as each of `texts` in turn."""
    end = next(word.end for word in talk.sound[0].words if word.text.endswith("."))
    return with_edits(talk, [Edit(0, end, text) for text in texts])


def test_scoring_keeps_a_corrected_line_however_unlike_the_sound_it_is(talk):
    text = "Six purple giraffes juggle huge oranges."
    found = score(corrected(talk, text), Brief())
    assert " ".join(word.text for word in found.words).startswith(f"{text} His friends")


def test_target_words_measures_and_scores_follow_a_correction(talk):
    brief, misheard = Brief(target_words=("market",)), "Every moaning he was to the muppet bread."
    before = score(corrected(talk, misheard), brief)
    after = score(corrected(talk, misheard, FIRST), brief)
    assert [len(found.target_words[0].uses) for found in (before, after)] == [0, 1]
    assert after.measures[Measure.WORDS_PER_MINUTE] > before.measures[Measure.WORDS_PER_MINUTE]
    assert after.scores[Skill.PRONUNCIATION] > before.scores[Skill.PRONUNCIATION]
    assert after.scores == pytest.approx(score(talk, brief).scores, abs=0.1)


def test_reading_marks_follow_a_correction(talk):
    def faults(*texts):
        found = score(corrected(talk, *texts), Brief(f"{FIRST} {SECOND}"))
        return [
            (word.mark, word.heard or word.text) for word in found.reading if word.mark != "read"
        ]

    misread = FIRST.replace("walks", "works").replace("fresh", "some fresh")
    assert faults(misread) == [(Mark.REPLACED, "works"), (Mark.ADDED, "some")]
    assert faults(misread, FIRST) == []
