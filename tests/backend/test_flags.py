"""What a recording's flag says of its report, and which flags give the attempt back."""

import pytest

from oracy_inference.schema.report import EventKind, Measure, Skill, Topic
from tests.backend.school import report_with

SCORED = {"scores": {Skill.OVERALL: 4.2}}
UNSCORED = {"not_measured": {Topic.SCORES: "A reason."}}


def read(share):
    return {"measures": {Measure.TEXT_READ_SHARE: share}}


@pytest.mark.parametrize(
    ("report", "flag", "is_free"),
    [
        (report_with(EventKind.NO_SPEECH, **UNSCORED), "no_speech", True),
        (report_with(EventKind.NO_SOUND, **UNSCORED), "no_speech", True),
        (
            report_with(EventKind.OFF_TOPIC, EventKind.TOO_NOISY_TO_SCORE, **UNSCORED),
            "too_noisy",
            True,
        ),
        (report_with(EventKind.OTHER_TEXT, **UNSCORED, **read(0)), "other_text", False),
        (report_with(EventKind.OTHER_LANGUAGE, **UNSCORED), "other_language", False),
        (report_with(**UNSCORED), "too_little_speech", False),
        (report_with(EventKind.OFF_TOPIC, **SCORED), "off_topic", False),
        (report_with(**SCORED, **read(0.51)), "part_read", False),
        (report_with(EventKind.OTHER_LANGUAGE, **SCORED, **read(0.9)), "", False),
    ],
)
def test_a_flagged_recording_keeps_its_report_and_may_use_no_attempt(school, report, flag, is_free):
    http = school.learner.http
    school.teacher.http.patch(f"tasks/{school.task.id}/", json={"attempt_limit": 1})
    recording = school.finished_recording(report=report)
    assert (recording["flag"], recording["has_no_speech"]) == (flag, flag == "no_speech")
    assert (recording["uses_attempt"], bool(recording["message"])) == (not is_free, is_free)
    assert http.get(recording["report_url"]).status_code == 200
    assert http.declare(school.task, 1).status_code == (201 if is_free else 409)
