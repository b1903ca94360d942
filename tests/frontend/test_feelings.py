from msgspec.structs import replace

from oracy_frontend.report.context import report_context
from oracy_frontend.report.states import MOST_PARTS
from oracy_frontend.report.states_lane import MOST_BARS, MOST_MARKS
from oracy_inference.feedback.corrections import with_corrections
from oracy_inference.feedback.estimate import FAILED, INFERRED_TOPICS, TURNED_OFF, with_estimate
from oracy_inference.schema.report import Correction, StateName, Topic
from tests.frontend.reports import ESTIMATE, long_estimate, spoken_report, text_of

OFF = spoken_report(not_measured=dict.fromkeys(INFERRED_TOPICS, TURNED_OFF))


def test_states_are_maybes_with_their_clues_and_weights_and_unsure_is_blank():
    report = with_estimate(OFF, ESTIMATE)
    text = text_of(report)
    assert "You may have felt nervous." in text
    assert "Clues: the sound of your voice, small movements." in text
    assert "How much each counted: voice 70%, face 30%." in text
    assert "from “Nervous” to “Confident”" in text
    assert "about 82 beats a minute" in text
    assert "Not sure 5 s" in text
    assert "turned off" not in text
    lane = report_context(report)["chart"]["lanes"][-1]
    assert [(bar["start"], bar["end"]) for bar in lane["bars"]] == [(0, 8), (8, 20), (25, 30)]
    assert [mark["time"] for mark in lane["marks"]] == [8, 23]


def test_with_emotion_off_one_line_says_so():
    text = text_of(OFF)
    assert (text.count(TURNED_OFF), text.count("felt")) == (1, 0)


def test_what_is_missing_gets_its_reason_once():
    failed = text_of(with_estimate(OFF, FAILED))
    assert (failed.count("Something went wrong"), failed.count("guessed")) == (1, 0)
    dark = replace(ESTIMATE, pulse_bpm=None, not_measured={Topic.PULSE: "Too dark."})
    assert "We did not estimate your pulse. Too dark." in text_of(with_estimate(OFF, dark))


def test_a_teachers_word_is_not_shown_as_the_computers():
    report = with_corrections(with_estimate(OFF, ESTIMATE), [Correction(0, 8, StateName.FOCUS)])
    text = text_of(report)
    assert "Your teacher thinks that you felt focused." in text
    assert "From your teacher 8 s" in text
    assert "Focused 8 s" not in text
    bars = report_context(report)["chart"]["lanes"][-1]["bars"]
    assert [bar["state"] for bar in bars] == ["teacher", "confidence", "fatigue"]


def test_a_teachers_word_alone_still_reassures():
    estimated = with_estimate(OFF, replace(ESTIMATE, pulse_bpm=None))
    text = text_of(with_corrections(estimated, [Correction(0, 30, StateName.NERVOUSNESS)]))
    assert "Every feeling is OK" in text
    assert "guessed" not in text


def test_two_hours_keep_every_stretch_in_a_few_parts_and_a_small_lane():
    estimate = long_estimate(7200)
    context = report_context(with_estimate(replace(OFF, duration=7200), estimate))
    parts, lane = context["feelings"].parts, context["chart"]["lanes"][-1]
    assert len(parts) == MOST_PARTS
    assert sum(map(len, parts)) == len(estimate.states) + len(estimate.transitions)
    assert len(lane["bars"]) <= MOST_BARS
    assert len(lane["marks"]) <= MOST_MARKS
    assert lane["bars"][-1]["end"] == 3600
