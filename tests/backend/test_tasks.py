from datetime import UTC, datetime

import pytest

from tests.backend.school import invalid_fields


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
