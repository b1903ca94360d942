from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from oracy_inference.schema.brief import Brief
from tests.backend.school import invalid_fields, problem


def set_task(school, member, **fields):
    body = {"school_class": str(school.school_class.id), "title": "My town", **fields}
    return member.http.post("tasks/", json=body)


def test_a_due_time_with_no_offset_is_in_the_schools_zone(school):
    task = set_task(school, school.teacher, due_at="2030-05-01T09:00").json()
    seen = school.learner.http.get(f"tasks/{task['id']}/").json()
    assert (seen["due_at"], seen["kind"]) == ("2030-05-01T09:00:00+09:00", "open_answer")


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"kind": "read_aloud"}, "read_aloud_text"),
        ({"kind": "song"}, "kind"),
        ({"title": " "}, "title"),
        ({"title": "x" * 201}, "title"),
        ({"instructions": "a\0b"}, "instructions"),
        ({"instructions": "x" * 20_001}, "instructions"),
        ({"target_words": "x" * 5_001}, "target_words"),
        ({"target_words": "100% of these words have no comma between them"}, "target_words"),
        ({"target_words": ["a\0b"]}, "target_words"),
        ({"target_words": [["lake"]]}, "target_words"),
        ({"target_words": None}, "target_words"),
        ({"attempt_limit": 0}, "attempt_limit"),
        ({"attempt_limit": 10**30}, "attempt_limit"),
        ({"due_at": "soon"}, "due_at"),
        ({"due_at": "0001-01-01T00:00"}, "due_at"),
        ({"due_at": "9999-12-31T23:59:59-12:00"}, "due_at"),
        ({"school_class": "7"}, "school_class"),
    ],
)
def test_a_bad_task_names_the_field(school, fields, at_fault):
    assert invalid_fields(set_task(school, school.teacher, **fields)) == {at_fault}


@pytest.mark.parametrize("sent", ["lake; Lake\r\n• row back", ["lake", " ", "row back"]])
def test_target_words_go_in_as_text_or_a_list_and_come_back_as_a_list(school, sent):
    address = "tasks/{id}/".format(**set_task(school, school.teacher, target_words=sent).json())
    assert school.learner.http.get(address).json()["target_words"] == ["lake", "row back"]
    assert (
        school.teacher.http.patch(address, json={"target_words": []}).json()["target_words"] == []
    )


def test_the_brief_holds_only_what_applies_to_the_kind_of_task(school):
    fields = {"instructions": "Where?", "read_aloud_text": "Hello.", "target_words": "lake, boat"}
    assert school.set_task(**fields).brief == Brief(None, "Talk\nWhere?", ("lake", "boat"))
    assert school.set_task(kind="read_aloud", **fields).brief == Brief("Hello.")


def test_only_the_classs_teacher_or_an_admin_sets_and_edits(school):
    address = f"tasks/{school.task.id}/"
    for member, status in [(school.learner, 403), (school.other_teacher, 404)]:
        assert set_task(school, member).status_code == status
        assert member.http.patch(address, json={"title": "No"}).status_code == status
    edited = school.admin.http.patch(address, json={"attempt_limit": 2}).json()
    assert (edited["title"], edited["attempt_limit"]) == ("Talk", 2)


def test_late_work_is_accepted_and_marked(school):
    overdue = school.set_task(due_at=datetime(2020, 1, 1, tzinfo=UTC))
    assert school.learner.http.hand_in(overdue)["is_late"]
    assert not school.learner.http.hand_in(school.task)["is_late"]


def test_a_task_sent_twice_is_set_once_unless_that_is_meant(school):
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(set_task, [school] * 2, [school.teacher, school.admin]))
    first, second = sorted(answers, key=lambda answer: answer.status_code)
    assert invalid_fields(second) == {"title"}
    school.teacher.http.patch(f"tasks/{first.json()['id']}/", json={"is_closed": True})
    assert set_task(school, school.teacher).status_code == 201
    assert set_task(school, school.teacher, allow_duplicate=True).status_code == 201


def test_a_closed_task_keeps_its_reports_and_takes_only_uploads_under_way(school):
    http, address = school.learner.http, f"tasks/{school.task.id}/"
    recording = school.finished_recording()
    under_way = http.send_file(school.task, b"bytes")
    assert school.teacher.http.patch(address, json={"is_closed": True}).json()["is_closed"]
    assert problem(http.declare(school.task, 1)) == (409, "task_closed")
    assert http.finish(under_way, b"bytes").status_code == 200
    assert http.get(recording["report_url"]).status_code == 200
    school.teacher.http.patch(address, json={"is_closed": False})
    assert http.declare(school.task, 1).status_code == 201
