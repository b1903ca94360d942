"""A mistake can be deleted, but never with a learner's work."""

from datetime import timedelta

import pytest
from django.utils import timezone

from oracy_backend.assignments.services import delete_task
from oracy_backend.schools.services import delete_class
from oracy_backend.speaking.models import Upload
from oracy_backend.speaking.services import hand_in
from oracy_backend.speaking.uploads import start_upload, sweep_uploads
from tests.backend.racing import race
from tests.backend.school import problem


def test_a_class_goes_once_its_tasks_have_and_its_people_stay(school):
    http, address = school.teacher.http, f"classes/{school.school_class.id}/"
    assert problem(http.delete(address)) == (409, "class_has_tasks")
    assert http.delete(f"tasks/{school.task.id}/").status_code == 204
    assert http.delete(address).status_code == 204
    assert school.learner.http.get("classes/").json()["count"] == 0


def test_a_task_stays_from_the_start_of_an_upload(school):
    http, address = school.learner.http, f"tasks/{school.task.id}/"
    upload_id = http.send_file(school.task, b"bytes")
    assert problem(school.teacher.http.delete(address)) == (409, "task_has_recordings")
    assert http.finish(upload_id, b"bytes").status_code == 200
    with school.scope():
        Upload.objects.update(expires_at=timezone.now())
    assert problem(school.teacher.http.delete(address)) == (409, "task_has_recordings")


def test_an_expired_upload_is_swept_after_its_task_has_gone(school):
    school.learner.http.send_file(school.task, b"bytes")
    with school.scope():
        Upload.objects.update(expires_at=timezone.now() - timedelta(days=1))
    assert school.teacher.http.delete(f"tasks/{school.task.id}/").status_code == 204
    assert school.stored_keys()
    sweep_uploads()
    assert not school.stored_keys()


@pytest.mark.parametrize("send", [start_upload, hand_in])
def test_deleting_loses_a_race_with_sending(school, send):
    http = school.teacher.http
    answer = race(
        school,
        lambda: send(school.learner.person, school.task, file_name="answer.mp4", size=1),
        lambda: http.delete(f"tasks/{school.task.id}/"),
    )
    assert problem(answer) == (409, "task_has_recordings")


def test_an_upload_that_loses_a_race_with_deleting_never_starts(school):
    http, task = school.learner.http, school.set_task()
    answer = race(
        school, lambda: delete_task(school.teacher.person, task), lambda: http.declare(task, 1)
    )
    assert problem(answer) == (404, "not_found")


def test_no_task_is_set_for_a_class_that_is_being_deleted(school):
    http = school.other_teacher.http
    body = {"school_class": str(school.other_class.id), "title": "My town"}
    answer = race(
        school,
        lambda: delete_class(school.admin.person, school.other_class),
        lambda: http.post("tasks/", json=body),
    )
    assert problem(answer) == (404, "not_found")
