"""Scores, the marked text, target words and the teacher's measures on the page."""

from html import unescape

import pytest
from django.utils.html import strip_tags

from oracy_inference.schema.report import Event, EventKind, Mark, MarkedWord, Measure, Skill, Topic
from tests.frontend.reports import (
    MARKUP,
    SCORES,
    answer_report,
    main_of,
    reading_report,
    spoken_report,
)


def text_of(report):
    return " ".join(unescape(strip_tags(main_of(report))).split())


def test_scores_lead_as_suggestions_with_their_ranges():
    text = text_of(answer_report())
    assert "Overall 7.1/10 out of 10 Probably 6.2 to 7.8" in text
    assert text.index("Your teacher decides") < text.index("Your feedback")
    assert "only one recording" not in text


def test_a_low_score_comes_with_encouragement():
    assert "only one recording" in text_of(answer_report(scores=SCORES | {Skill.FLUENCY: 0.0}))


def test_unread_text_explains_a_low_overall_score_and_is_not_consoled():
    half = {"measures": {Measure.TEXT_READ_SHARE: 0.5}, "scores": SCORES | {Skill.OVERALL: 3.6}}
    text = text_of(reading_report(unread=52, **half))
    assert "We heard 53 of the 106 words, so Overall is lower." in text
    assert "only one recording" not in text
    nearly_all = reading_report(measures={Measure.TEXT_READ_SHARE: 0.98})
    assert "Overall is lower" not in text_of(nearly_all)


def test_prosody_has_a_plain_name_and_keeps_its_term():
    text = text_of(answer_report())
    assert "Rhythm 6.9/10" in text
    assert "(prosody)" in text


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
    assert (text.index("Your feedback") < text.index("Your scores")) == (on_topic is False)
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
    assert text.index("What you said") < text.index("Your feedback") < text.index("Your scores")
    assert "The text to read aloud I really love" in text


def test_a_marked_text_stays_text():
    marked = [MarkedWord(MARKUP, mark, 0, 1, heard=MARKUP) for mark in Mark]
    skipped = [MarkedWord(MARKUP, Mark.SKIPPED)] * 9
    assert "<img" not in main_of(reading_report(reading=[skipped[0], *marked, *skipped]))
