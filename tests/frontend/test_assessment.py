"""Scores, the marked text, target words and the teacher's measures on the page."""

import pytest

from oracy_frontend.report.scores import scoreboard
from oracy_inference.schema.report import Event, EventKind, Mark, MarkedWord, Measure, Skill, Topic
from tests.frontend.reports import (
    MARKUP,
    SCORES,
    answer_report,
    main_of,
    reading_report,
    spoken_report,
    text_of,
)


def test_scores_follow_the_feedback_as_suggestions_with_their_ranges():
    text = text_of(answer_report())
    assert "7.1/10 out of 10 Probably 6.2 to 7.8" in text
    assert text.index("Your feedback") < text.index("Your teacher decides")
    assert "only one recording" not in text


@pytest.mark.parametrize(
    ("value", "band"), [(0, (0, 3)), (5.4, (4, 5)), (5.46, (6, 7)), (7.5, (8, 10)), (10, (8, 10))]
)
def test_a_score_is_explained_by_the_band_of_the_nearest_whole_number(value, band):
    report = answer_report(scores={Skill.FLUENCY: value})
    (score,) = scoreboard(report.speakers[0]).scores
    assert (score.level.lowest, score.level.highest) == band
    assert text_of(report).count(score.level.words) == 2  # beside the score, and among the bands


def test_a_low_score_comes_with_encouragement():
    assert "only one recording" in text_of(answer_report(scores=SCORES | {Skill.FLUENCY: 0.0}))


def test_unread_text_explains_a_low_overall_score_and_is_not_consoled():
    half = {"measures": {Measure.TEXT_READ_SHARE: 0.5}, "scores": SCORES | {Skill.OVERALL: 3.6}}
    text = text_of(reading_report(unread=52, **half))
    assert "We heard 53 of the 106 words, so Overall is lower." in text
    assert "only one recording" not in text
    assert text.count("still hard to follow") == 1  # only among the bands
    nearly_all = reading_report(measures={Measure.TEXT_READ_SHARE: 0.98})
    assert "Overall is lower" not in text_of(nearly_all)


def test_prosody_has_a_plain_name_and_keeps_its_term():
    text = text_of(answer_report())
    assert "Rhythm How your voice moves (prosody) 6.9/10" in text


def test_pace_is_not_praised_in_too_much_noise():
    noise = Event(0, 30, EventKind.TOO_NOISY_TO_SCORE)
    assert "easy to follow" in text_of(spoken_report())
    assert "easy to follow" not in text_of(spoken_report(events=[noise]))


def test_with_no_scores_the_reason_is_given_once():
    text = text_of(answer_report(scores={}, not_measured={Topic.SCORES: "Too short."}))
    assert "No scores this time. Too short." in text
    assert (text.count("Too short."), text.count("/10")) == (1, 0)


@pytest.mark.parametrize(
    ("on_topic", "said"), [(True, ["On the topic"]), (False, ["not on the topic"]), (None, [])]
)
def test_the_topic_is_judged_only_when_it_is_known(on_topic, said):
    text = text_of(answer_report(on_topic=on_topic))
    assert [words for words in ("On the topic", "not on the topic") if words in text] == said
    assert "1 of 2 Play by the river Not heard yet. Try these next time: bridge" in text


def test_counts_that_may_miss_some_are_never_exact_or_none():
    text = text_of(answer_report())
    assert "misses someat least 3" in text
    assert "words said twice; it misses somecannot tell" in text
    assert "Restarts" not in text


def test_each_mark_is_said_in_words():
    text = text_of(reading_report())
    assert "104 words correct a minute" in text
    assert (
        "I really (skipped) love we heard “like” (replaced) to walk (unclear) by (added) the river."
        in text
    )


def test_stopping_early_is_one_passage_and_not_thousands_of_mistakes():
    report = reading_report(unread=3000)
    assert "We did not hear 3000 words: later later" in text_of(report)
    assert "skipped 1replaced 1" in text_of(report)
    assert "not heard 3000" in text_of(report)
    assert text_of(report).count("(skipped)") == 1


def test_another_text_is_shown_unmarked_beside_what_was_said():
    report = reading_report(events=[Event(0, 30, EventKind.OTHER_TEXT)])
    text = text_of(report)
    assert 'class="mark ' not in main_of(report)
    assert text.index("What you said") < text.index("The text to read aloud")
    assert "The text to read aloud I really love" in text


def test_a_marked_text_stays_text():
    marked = [MarkedWord(MARKUP, mark, 0, 1, heard=MARKUP) for mark in Mark]
    skipped = [MarkedWord(MARKUP, Mark.SKIPPED)] * 9
    assert "<img" not in main_of(reading_report(reading=[skipped[0], *marked, *skipped]))
