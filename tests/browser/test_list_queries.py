from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from oracy_backend.schools.services import add_person
from oracy_backend.speaking.analysis import refuse
from oracy_backend.speaking.services import hand_in
from oracy_inference.schema.media import Refusal


def count_queries(school):
    class_path, task_path = f"/classes/{school.school_class.id}/", f"/tasks/{school.task.id}/"
    counts = {}
    for member, paths in (
        (school.admin, ["/", "/people/", "/people/?search=sample", f"{class_path}edit/"]),
        (school.teacher, ["/", class_path, task_path]),
        (school.learner, ["/", task_path]),
    ):
        client = Client(SERVER_NAME="127.0.0.1")
        client.force_login(member.person.account)
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts[member.person.role, path] = len(queries)
    return counts


def add_work(school):
    task, other_task = school.set_task(), school.set_task()
    with school.scope():
        new = add_person(
            school.admin.person, role="learner", given_name="Sample", classes=[school.school_class]
        )
        for person in (school.learner.person, new.person):
            for chosen in (task, school.task):
                hand_in(person, chosen, file_name="answer.mp4", size=1)
            refused = hand_in(person, other_task, file_name="answer.mp4", size=1)
            refuse(refused.recording, Refusal.EMPTY)


def test_longer_lists_take_no_more_queries(school):
    add_work(school)
    before = count_queries(school)
    add_work(school)
    assert count_queries(school) == before
