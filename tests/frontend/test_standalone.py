import os
import re
import subprocess
import sys

import msgspec
import pytest
from django.utils.html import strip_tags

from oracy_frontend.assets import PLOTLY_SCRIPT
from oracy_frontend.report.context import report_context
from oracy_frontend.report.timeline import MOST_POINTS, MOST_STRETCHES
from oracy_frontend.report.wording import clock
from oracy_frontend.standalone import render_report_page
from oracy_inference.schema.report import Event, EventKind, Measure, Speaker, Topic
from tests.frontend.reports import (
    MARKUP,
    evidence_report,
    main_of,
    report_full_of_markup,
    report_of,
    spoken_report,
)


def test_a_page_renders_in_spanish_with_no_settings_and_without_importing_plotly():
    script = """
import sys, msgspec
from oracy_frontend.standalone import render_report_page
from oracy_inference.schema.report import Report
page = render_report_page(msgspec.json.decode(sys.stdin.read(), type=Report), "A", None, "es")
print('<html lang="es"' in page, ">7,1<" in page, 'data-start="2.000"' in page)
print("plotly" in sys.modules, "oracy_backend" in sys.modules)
"""
    result = subprocess.run(
        [sys.executable, "-c", script],
        input=msgspec.json.encode(evidence_report()),
        env={name: value for name, value in os.environ.items() if "DJANGO" not in name},
        capture_output=True,
    )
    assert result.stdout.split() == [b"True"] * 3 + [b"False"] * 2, result.stderr


def test_plotly_holds_nothing_that_would_end_its_script_element():
    assert not re.search("</script|<!--", PLOTLY_SCRIPT.read_text("utf-8"), re.IGNORECASE)


def test_text_stays_text():
    page = render_report_page(report_full_of_markup(), MARKUP, MARKUP)
    assert "<img src=x" not in page
    assert page.count("&lt;/script&gt;&lt;img src=x") >= 7


def test_a_measured_zero_is_shown_and_an_absent_measure_is_not():
    cards = report_context(spoken_report(measures={Measure.GESTURE_COUNT: 0}))["measures"]
    assert [(card.name, card.value) for card in cards] == [("Gestures", "0")]


@pytest.mark.parametrize(
    ("events", "verdict"),
    [
        ([], "Good"),
        ([Event(0, 9, EventKind.NOISY_SOUND)], "Noisy"),
        ([Event(0, 9, EventKind.TOO_NOISY_TO_SCORE)], "Noisy"),
    ],
)
def test_the_sound_card_follows_what_was_found(events, verdict):
    report = spoken_report(measures={Measure.SPEECH_LEVEL_DB: -20}, events=events)
    assert [card.value for card in report_context(report)["measures"]] == [verdict]


def test_the_timeline_tells_zero_from_absent():
    context = report_context(spoken_report())
    assert context["chart"]["lanes"][-1]["spans"] == [(0, 5, 1), (5, 10, 0)]
    camera = [stretch.facts[1:] for stretch in context["stretches"][:3]]
    assert camera == [
        ["Looking at the camera: 100% of the time."],
        ["Looking at the camera: 0% of the time."],
        [],
    ]


def test_a_silent_dark_recording_gets_reasons_and_no_numbers():
    reasons = {Topic.PACE: "No words.", Topic.PAUSES: "No words.", Topic.GAZE: "Too dark."}
    report = report_of(Speaker(not_measured=reasons))
    text = strip_tags(main_of(report, title="Silent"))
    assert "Speed · Pauses" in text
    assert text.count("No words.") == 1
    assert "What we measured" not in text
    assert len(render_report_page(report, "Silent", None)) < 200_000


@pytest.mark.parametrize("topic", Topic)
def test_the_reason_for_any_missing_topic_is_given(topic):
    assert "Too far away." in main_of(spoken_report(not_measured={topic: "Too far away."}))


def test_every_kind_of_event_can_be_in_a_report():
    report = spoken_report(events=[Event(0, 1, kind) for kind in EventKind])
    assert "Your feedback" in main_of(report)


@pytest.mark.parametrize(
    ("has_picture", "href", "players"),
    [(True, "a.mp4", ["video"]), (False, "a.m4a", ["audio"]), (True, None, [])],
)
def test_the_player_suits_the_recording(has_picture, href, players):
    page = main_of(report_of(Speaker(), has_picture=has_picture), media_href=href)
    assert re.findall("<(video|audio)", page) == players


def test_a_pause_is_shown_between_its_words():
    assert "river. pause 3.0 s" in strip_tags(report_context(spoken_report())["transcript"])


def test_two_hours_keep_every_word_in_a_small_chart_with_one_tab_stop():
    report = spoken_report(duration=7200)
    context = report_context(report)
    assert context["transcript"].count('class="word"') == len(report.speakers[0].words)
    assert context["transcript"].count('tabindex="0"') == 1
    assert len(context["chart"]["lanes"][1]["values"]) <= MOST_POINTS
    assert len(context["stretches"]) <= MOST_STRETCHES


def test_clock():
    assert [clock(time) for time in (0, 59.9, 750, 3723)] == ["0:00", "0:59", "12:30", "1:02:03"]
