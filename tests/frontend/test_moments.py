"""Moment cards with their evidence, and teaching events."""

import re
from base64 import b64encode

import pytest

from oracy_frontend.report.context import report_context
from oracy_frontend.report.lane_sketch import LEAST_BAR, MOST_BARS
from oracy_frontend.report.playing import played_span
from oracy_frontend.report.stills import still_words
from oracy_frontend.report.teaching import MOST_MARKS
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.schema.report import (
    Attribution,
    Landmarks,
    Lane,
    Sentence,
    Span,
    State,
    StateName,
    TeachingEvent,
    TeachingKind,
    Transition,
)
from tests.frontend.reports import (
    evidence_report,
    guessed_moment,
    main_of,
    moment,
    spoken_report,
    still,
    text_of,
)


def sketch_of(values, start, end, lane=Lane.PACE):
    shown = moment(start, "next_step", "Sample", end=end, lane=lane)
    report = spoken_report(duration=10, feedback=[shown], timeline={lane: values})
    return report_context(report)["leading_cards"][0].sketch


def heights(path):
    return [int(height) for height in re.findall(r"v-(\d+)", path)]


def test_the_engine_says_what_leads_and_the_rest_follow_in_time():
    feedback = [moment(20 - at, "next_step", f"{at}", leads=at in (0, 3)) for at in range(5)]
    context = report_context(spoken_report(feedback=feedback))
    assert [card.moment.title for card in context["leading_cards"]] == ["0", "3"]
    assert [card.moment.title for card in context["other_cards"]] == ["4", "2", "1"]


def test_a_card_has_both_wordings_the_exercise_and_its_own_still():
    report = evidence_report()
    assert "On Steady. About Steady." in text_of(report)
    assert "Your turn: Say it again." in text_of(report)
    jpeg = b64encode(report.speakers[0].feedback[0].still.jpeg).decode()
    assert f'src="data:image/jpeg;base64,{jpeg}" width="360" height="270"' in main_of(report)
    assert "guess" not in text_of(report)


@pytest.mark.parametrize(
    ("start", "sentence", "played"),
    [
        (0.5, None, Span(0, 4)),
        (20, None, Span(19, 23)),
        (20, Sentence(16, 25, "Near."), Span(16, 25)),
        (20, Sentence(5, 40, "Far too long."), Span(19, 23)),
    ],
)
def test_a_moment_plays_with_what_is_around_it(start, sentence, played):
    assert played_span(moment(start, "next_step", "Sample", sentence=sentence)) == played


def test_advice_from_last_time_is_not_shown_as_new():
    report = spoken_report(feedback=[moment(2, "next_step", "Look up", again=True)])
    assert "Keep working on this Look up" in text_of(report)


def test_each_drawing_has_a_caption_and_none_is_claimed_where_nothing_was_found():
    captions = {drawn: still_words(still(1, drawn)).caption for drawn in [*Landmarks, None]}
    assert len(set(captions.values())) == len(captions)
    assert "marked" not in captions[None]


def test_a_guess_is_marked_on_its_card_and_on_the_chart_and_its_heat_map_is_told():
    text = text_of(spoken_report(feedback=[guessed_moment()]))
    assert "Only a guess. A computer guessed how you felt" in text
    assert "Feedback, only a guess: Sure" in text
    assert "what counted most: your mouth" in text
    assert "biggest is on your shoulder" in text


@pytest.mark.parametrize("keypoint", [keypoint.name.lower() for keypoint in Keypoint])
def test_an_empty_heat_map_points_at_nothing_and_any_keypoint_is_named(keypoint):
    attribution = Attribution([[0.0] * 4] * 4, {"head": 0.1, keypoint: 1.0})
    told = " ".join(still_words(still(1, attribution=attribution)).attribution)
    assert keypoint.split("_")[-1] in told
    assert "face" not in told


def test_a_sketch_sets_the_moment_against_what_is_around_it():
    sketch = sketch_of([100.0] * 8 + [250.0] * 4 + [100.0] * 8, start=4, end=6)
    assert (sketch.width, sketch.here) == (20, range(8, 12))
    assert min(heights(sketch.bars_here)) / max(heights(sketch.bars_around)) == pytest.approx(
        2.5, abs=0.1
    )
    assert sketch.in_words == (
        "Speed. At this moment: 250 words a minute. Just before and after: 100 words a minute."
    )


def test_a_sketch_tells_zero_from_absent():
    sketch = sketch_of([0.0, 1.0, None, None], start=1, end=2, lane=Lane.CAMERA)
    assert (heights(sketch.bars_around), sketch.bars_here) == ([LEAST_BAR, 100], "")
    assert "At this moment: nothing measured." in sketch.in_words
    assert sketch_of([None] * 20, start=1, end=2) is None
    assert sketch_of([], start=1, end=2) is None


@pytest.mark.parametrize(("start", "end"), [(0, 7200), (0, 0), (7200, 7200), (100, 3000)])
def test_a_sketch_of_any_span_has_few_bars(start, end):
    sketch = sketch_of([-30.0, -20.0] * 7200, start, end, Lane.LOUDNESS)
    assert sketch.bars_here
    assert sketch.width <= MOST_BARS + 2


@pytest.mark.parametrize("kind", TeachingKind)
def test_an_event_is_on_the_chart_in_its_text_and_beside_its_turning_point(kind):
    event = TeachingEvent(7.5, kind, "100% river")
    report = spoken_report(
        teaching_events=[event],
        states=[State(0, 8, StateName.FOCUS, 0.6)],
        transitions=[Transition(8, event=event)],
    )
    (mark,) = report_context(report)["chart"]["lanes"][1]["marks"]
    assert mark["start"] == 7.5
    assert ("100% river" in mark["title"]) == (kind not in (TeachingKind.START, TeachingKind.END))
    assert f"Play 0:07 {mark['title']}" in text_of(report)
    assert "Something may have changed here. It came" in text_of(report)


def test_a_crowded_chart_keeps_the_teachers_mark_and_its_text_keeps_every_event():
    events = [TeachingEvent(time, TeachingKind.TARGET_WORD, "river") for time in range(601)]
    events.insert(100, TeachingEvent(100, TeachingKind.TEACHER_MARK, "Good"))
    context = report_context(spoken_report(duration=600, teaching_events=events, feedback=[]))
    marks = context["chart"]["lanes"][0]["marks"]
    assert len(marks) <= MOST_MARKS + 1
    assert any("Good" in mark["title"] for mark in marks)
    assert sum(len(stretch.points) for stretch in context["stretches"]) == len(events)
