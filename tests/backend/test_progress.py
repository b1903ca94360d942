from datetime import UTC, date, datetime
from urllib.parse import unquote

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from oracy_backend.assignments.services import set_task
from oracy_backend.schools.services import update_class
from oracy_backend.speaking import analysis
from oracy_backend.speaking.services import add_recording, open_session
from oracy_inference.schema.report import Event, EventKind, Topic
from tests.backend.school import REPORT, invalid_fields
from tests.backend.terms import send
from tests.frontend.terms import pages_of, point, scored

OFF_TOPIC = scored(9, events=[Event(0, 1, EventKind.OFF_TOPIC)])
PAUSES, GAZE = point(Topic.PAUSES), point(Topic.GAZE)


def progress(school, member=None, **query):
    http = (member or school.learner).http
    return http.get(f"people/{school.learner.id}/progress/", params=query).raise_for_status().json()


def comparison(member, recording):
    return member.http.get(f"recordings/{recording.id}/comparison/").raise_for_status().json()


def overalls(entries):
    return [entry["scores"]["overall"] for entry in entries]


def task_of_another_class(school):
    with school.scope():
        update_class(school.admin.person, school.other_class, add_members=[school.learner.person])
        return set_task(school.other_teacher.person, school.other_class, title="Another")


def test_a_recording_is_compared_with_the_first_and_last_earlier_attempts(school):
    first, _, _ = (send(school, scored(score), 20 - score) for score in (4, 5, 6))
    send(school, OFF_TOPIC, 9)
    send(school, REPORT, 8)
    send(school, scored(2), 7, learner=school.classmate)
    send(school, scored(3), 6, task=school.set_task())
    recording = send(school, scored(7), 5)
    send(school, scored(8), 4)
    found = comparison(school.learner, recording)
    assert (overalls(found["earlier"]), found["is_same_task"]) == ([4, 6], True)
    assert {score["change"] for score in found["scores"]} == {"higher"}
    assert comparison(school.learner, first)["earlier"] == []


def test_a_first_attempt_is_compared_with_the_latest_work_of_its_kind(school):
    for days_ago, report in ((5, scored(4)), (4, scored(5)), (3, scored(9, reading=True))):
        send(school, report, days_ago, task=school.set_task())
    found = comparison(school.learner, send(school, scored(5.3), 2))
    assert (overalls(found["earlier"]), found["is_same_task"]) == ([5], False)
    assert {score["change"] for score in found["scores"]} == {"same"}
    assert comparison(school.learner, send(school, OFF_TOPIC))["earlier"] == []


def test_a_teacher_sees_only_work_from_their_own_classes(school):
    send(school, scored(4), 2, task=task_of_another_class(school))
    recording = send(school, scored(6))
    for member, seen in (
        (school.learner, [4, 6]),
        (school.admin, [4, 6]),
        (school.teacher, [6]),
        (school.other_teacher, [4]),
    ):
        assert overalls(progress(school, member)["recordings"]) == seen
    assert comparison(school.teacher, recording)["earlier"] == []
    pdf = school.teacher.http.get(f"people/{school.learner.id}/progress/pdf/").content
    assert "4.0" not in " ".join(pages_of(pdf))


def test_outsiders_find_nothing(school, other_school):
    recording = send(school, scored(6))
    paths = [
        *(f"people/{school.learner.id}/progress/{end}" for end in ("", "pdf/")),
        f"recordings/{recording.id}/pdf/",
    ]
    for path in [*paths, *(f"/{path}" for path in paths), f"recordings/{recording.id}/comparison/"]:
        assert school.teacher.http.get(path).status_code == 200
        for outsider in (school.classmate, school.other_teacher, other_school.admin):
            assert outsider.http.get(path).status_code == 404
    assert school.admin.http.get(f"people/{school.teacher.id}/progress/").status_code == 404


def test_progress_counts_the_current_report_of_fairly_scored_tasks(school):
    recording = send(school, scored(4), 3)
    send(school, OFF_TOPIC, 2)
    send(school, REPORT, 1)
    with school.scope():
        analysis.finish_report(recording, scored(5))
        person = school.learner.person
        take = add_recording(person, open_session(person, None), file_name="a", size=1).recording
        analysis.finish_report(take, scored(9))
    found = progress(school)
    assert overalls(found["recordings"]) == [5]
    assert (found["left_out"], found["speaking_seconds"]) == (2, 90)
    assert school.learner.http.get(f"recordings/{take.id}/pdf/").status_code == 404


def test_a_period_is_whole_days_of_the_schools_zone(school):
    for score, day, hour in ((1, 1, 14), (2, 1, 15), (3, 3, 14), (4, 3, 15)):  # Tokyo is at +9
        send(school, scored(score), at=datetime(2020, 3, day, hour, tzinfo=UTC))
    send(school, scored(5), 100)
    send(school, scored(6))
    for query, seen in (
        ({"start": "2020-03-02", "end": "2020-03-03"}, [2, 3]),
        ({"end": "2020-03-01"}, [1]),
        ({"start": "2020-03-04", "period": "month"}, [4, 5, 6]),
        ({"start": date.min, "end": date.max}, [1, 2, 3, 4, 5, 6]),
        ({}, [5, 6]),
        ({"period": "month"}, [6]),
        ({"period": "all"}, [1, 2, 3, 4, 5, 6]),
    ):
        assert overalls(progress(school, **query)["recordings"]) == seen


def test_a_wrong_period_or_language_is_named(school):
    path, http = f"people/{school.learner.id}/progress/", school.learner.http
    for query, field in (
        ({"start": "2020-03-02", "end": "2020-03-01"}, "end"),
        ({"start": "soon\0"}, "start"),
        ({"period": "ever"}, "period"),
        ({"language": "tlh"}, "language"),
    ):
        assert invalid_fields(http.get(f"{path}pdf/", params=query)) == {field}
        assert http.get(f"/{path}pdf/", params=query).status_code == 400
        assert ("field-error" in http.get(f"/{path}", params=query).text) == (field != "language")
    assert http.get(f"{path}pdf/").status_code == 404


def test_a_point_that_was_marked_as_wrong_is_on_no_page_and_in_no_pdf(school):
    send(school, scored(5, PAUSES, GAZE), 1)
    recording = send(school, scored(5, PAUSES, GAZE))
    path = f"recordings/{recording.id}/disputes/"
    school.learner.http.post(path, json={"moment": GAZE.key}).raise_for_status()
    assert [theme["topic"] for theme in progress(school)["next_steps"]] == ["pauses"]
    for path in (f"people/{school.learner.id}/progress/pdf/", f"recordings/{recording.id}/pdf/"):
        text = " ".join(pages_of(school.teacher.http.get(path).content))
        assert (PAUSES.title in text, GAZE.title in text) == (True, False)


def test_an_accommodation_also_takes_earlier_advice_out(school):
    for days_ago in (2, 1):
        send(school, scored(5, PAUSES, GAZE), days_ago)
    path = f"people/{school.learner.id}/accommodations/"
    school.teacher.http.put(path, json={"left_out": ["fluency"]}).raise_for_status()
    assert [theme["topic"] for theme in progress(school)["next_steps"]] == ["gaze"]


def test_an_estimate_changes_nothing_in_the_pdf(school):
    report = scored(5, PAUSES)
    estimated = school.estimated_recording(report=report)
    path = f"recordings/{estimated['id']}/pdf/"
    with_estimate = pages_of(school.learner.http.get(path).content)
    school.admin.http.delete("school/emotion/").raise_for_status()
    assert pages_of(school.learner.http.get(path).content) == with_estimate


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_pdf_is_a_download_named_after_its_learner_in_the_chosen_language(school, language):
    with school.scope():
        school.learner.person.given_name = '王小明 "José"\r\nX-Sample: ../a;'
        school.learner.person.save()
    recording = send(school, scored(5), at=datetime(2020, 3, 1, 15, tzinfo=UTC))
    response = school.teacher.http.get(
        f"recordings/{recording.id}/pdf/?language={language}", headers={"Accept": "application/pdf"}
    )
    assert response.headers["Content-Type"] == "application/pdf"
    assert unquote(response.headers["Content-Disposition"]) == (
        "attachment; filename*=utf-8''Oracy 王小明 José X Sample a Learner 2020-03-02.pdf"
    )
    (text,) = pages_of(response.content)
    assert '"José"' in text
    assert ("How you can help at home" in text) == language.startswith("en")


def test_a_longer_term_takes_no_more_queries_and_reads_no_whole_report(school):
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(school.teacher.person.account)
    counts = []
    for _ in range(2):
        for score in (4, 5, 6):
            send(school, scored(score, PAUSES), task=school.set_task())
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/people/{school.learner.id}/progress/").status_code == 200
        assert not [query for query in queries if "reportversion" in query["sql"]]
        counts.append(len(queries))
    assert counts[0] == counts[1]
