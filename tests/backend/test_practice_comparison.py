"""The verdict claims no more than was measured."""

import pytest
from msgspec.structs import replace

from oracy_backend.practice import comparison
from oracy_backend.practice.aims import AIMS, aim_of
from oracy_inference.schema.report import (
    Event,
    EventKind,
    Lane,
    Mark,
    MarkedWord,
    Measure,
    Sentence,
    Span,
    Speaker,
    Topic,
)
from tests.backend.takes import HALTING, MOMENT, TEXT, said, whole


def compare(aim, before, after, sentence=None):
    return comparison.compare(AIMS[aim], before, sentence or whole(before), after)


def with_lane(lane, *values):
    """The six steps of the timeline that the sentence covers."""
    return said(timeline={lane: [None, None, *values]})


def loud(start, end):
    return with_lane(Lane.LOUDNESS, *[start] * 4, end, end)


def tuneful(semitones):
    return said(measures={Measure.PITCH_RANGE_SEMITONES: semitones})


def marked(*unclear, skipped=0):
    words = said().words
    return said(
        reading=[
            MarkedWord(word.text, Mark.READ, word.start, word.end, unclear=place in unclear)
            for place, word in enumerate(words[skipped:])
        ]
    )


FAST, SLOW = said(word_seconds=0.24), said(word_seconds=0.9)
MISHEARD = said("In the morning swimming the lake.", word_seconds=0.32)
UM = said(events=[Event(2, 2.3, EventKind.FILLER)])
FLAT = said(turns=[Span(1, 30)], events=[Event(0, 9, EventKind.FLAT_VOICE, {"semitones": 2.2})])
AWAY, AT_CAMERA = with_lane(Lane.CAMERA, *[0.1] * 6), with_lane(Lane.CAMERA, *[0.9] * 6)
VERDICTS = {
    "the pause is gone": ("flow", HALTING, said(), "better"),
    "it is a little shorter": ("flow", HALTING, said(pause=2.5), "same"),
    "it is longer": ("flow", HALTING, said(pause=5), "try_again"),
    "it is gone, but by rushing": ("flow", HALTING, FAST, "try_again"),
    "there was none": ("flow", said(), said(pause=0.4), "same"),
    "one stop fewer": ("join", HALTING, said(), "same"),
    "a breath": ("breathe", said(word_seconds=0.65), said(word_seconds=0.6, pause=0.5), "better"),
    "slower": ("slow_down", FAST, said(), "better"),
    "hardly slower": ("slow_down", FAST, said(word_seconds=0.26), "same"),
    "as fast, with a wait": ("slow_down", FAST, said(word_seconds=0.24, pause=3), "same"),
    "far too slow": ("slow_down", FAST, SLOW, "try_again"),
    "as fast, and misheard": ("slow_down", FAST, MISHEARD, "same"),
    "faster": ("pace", SLOW, said(), "better"),
    "the end is strong": ("loudness", loud(-20, -35), loud(-40, -41), "better"),
    "a louder microphone": ("loudness", loud(-30, -45), loud(-10, -25), "same"),
    "all of it was quiet": ("loudness", loud(-50, -50), loud(-20, -20), "not_measured"),
    "livelier": ("tune", FLAT, tuneful(4.5), "better"),
    "hardly livelier": ("tune", FLAT, tuneful(3), "same"),
    "too little voice": ("tune", FLAT, said(), "not_measured"),
    "no um": ("hesitations", UM, said(), "better"),
    "ums unknown": ("hesitations", UM, said(not_measured={Topic.FILLERS: "?"}), "not_measured"),
    "clearer": ("sounds", marked(2, 4), marked(), "better"),
    "one mark fewer": ("sounds", marked(2), marked(), "same"),
    "nothing skipped": ("words", marked(skipped=1), marked(3), "better"),
    "free speech has no marks": ("words", said(), marked(), "not_measured"),
    "eyes up": ("gaze", AWAY, AT_CAMERA, "better"),
    "sound only": ("gaze", AWAY, said(), "not_measured"),
    "other words": ("listen", said(), said("In the morning we", read=0.5), "not_measured"),
    "a smile": ("watch", said(), said(), "not_measured"),
}


@pytest.mark.parametrize("case", VERDICTS)
def test_the_verdict(case):
    aim, before, after, verdict = VERDICTS[case]
    found = compare(aim, before, after)
    assert (found.verdict, bool(found.message)) == (verdict, True)


def test_what_was_not_measured_has_no_value():
    (row,) = compare("gaze", AWAY, said()).rows
    assert row.texts == ["10%", None]


def test_a_pause_before_the_sentence_is_set_against_the_wait_before_the_take():
    before, sentence = said(start=3), Sentence(0, 6.2, TEXT)
    assert compare("flow", before, said(start=3), sentence).verdict == "same"
    assert compare("flow", before, said(start=0.7), sentence).verdict == "better"
    assert compare("flow", HALTING, said(start=5)).verdict == "better"


@pytest.mark.parametrize(
    ("take", "message"),
    [
        (Speaker(), comparison.NOT_HEARD),
        (said(events=[Event(0, 1, EventKind.TOO_NOISY_TO_SCORE)]), comparison.TOO_NOISY),
        (said("I like the big red bus", read=0), comparison.OTHER_WORDS),
        (said("I like the big red bus", read=1), comparison.OTHER_WORDS),
        (said("In the morning we", read=0.5), comparison.ONLY_PART),
    ],
)
def test_a_take_that_is_not_the_sentence_is_not_measured(take, message):
    assert compare("flow", HALTING, take) == comparison.Comparison("try_again", message)


def test_saying_the_right_words_for_misheard_ones_is_fine():
    assert compare("flow", HALTING, said("In the evening we swam in a lake")).verdict == "better"


@pytest.mark.parametrize(
    ("topic", "lane", "kind", "aim"),
    [
        (Topic.PAUSES, Lane.PACE, EventKind.LONG_PAUSE, "flow"),
        (Topic.PAUSES, None, EventKind.BREATHLESS, "breathe"),
        (Topic.PACE, Lane.PACE, EventKind.FAST_SPEECH, "slow_down"),
        (Topic.VOICE, Lane.LOUDNESS, EventKind.FADING_END, "loudness"),
        (Topic.VOICE, Lane.PITCH, EventKind.FLAT_VOICE, "tune"),
        (Topic.VOICE, Lane.PITCH, EventKind.RISING_END, "listen"),
        (Topic.GESTURES, None, EventKind.HAND_ON_FACE, "watch"),
        (Topic.VOCABULARY, None, EventKind.OVERUSED_WORD, "listen"),
    ],
)
def test_the_aim_fits_the_moment(topic, lane, kind, aim):
    speaker = said(events=[Event(MOMENT.start, MOMENT.end, kind)])
    assert aim_of(replace(MOMENT, topic=topic, lane=lane), speaker) == aim
