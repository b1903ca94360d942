"""Questions, disputes and teachers' marks, through the API."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from oracy_backend.replies.selectors import disputed_keys, disputes_by_template
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from tests.backend.school import invalid_fields, problem
from tests.frontend.reports import ESTIMATE, guessed_moment, moment, spoken_report

PAUSE, GUESS = moment(7, "next_step", "Go on"), guessed_moment()
REPORT = spoken_report(feedback=[PAUSE])


@pytest.fixture
def path(school):
    recording = school.estimated_recording(replace(ESTIMATE, feedback=[GUESS]), REPORT)
    return f"recordings/{recording['id']}/"


def send(member, path, **fields):
    return member.http.post(path, json=fields)


def replies(member, **filters):
    return member.http.get("replies/", params=filters).json()["results"]


def test_a_question_waits_for_the_teacher_and_the_learner_sees_the_answer(school, path):
    asked = send(school.learner, f"{path}questions/", text=" Was I\r\n clear? ").json()
    assert (asked["text"], asked["start"], asked["status"]) == ("Was I clear?", None, "waiting")
    assert send(school.learner, f"{path}questions/", text="Was I clear?").json() == asked
    assert replies(school.teacher, status="waiting") == [asked]
    assert replies(school.other_teacher) == replies(school.classmate) == []

    answer = f"replies/{asked['id']}/answer/"
    assert send(school.learner, answer).status_code == 403
    assert send(school.other_teacher, answer).status_code == 404
    send(school.teacher, answer, answer="Yes, very.")
    send(school.admin, answer)
    (seen,) = replies(school.learner)
    assert (seen["status"], seen["answer"]) == ("seen", "Yes, very.")
    assert seen["settled_by"] == school.teacher.id
    assert problem(school.learner.http.delete(f"replies/{asked['id']}/"))[1] == "already_settled"


def test_the_learners_home_says_that_the_teacher_replied(school, path):
    def home():
        cookies = {"Cookie": f"sessionid={school.learner.http.token}"}
        return school.learner.http.get(f"{school.site.url}/", headers=cookies).text

    asked = send(school.learner, f"{path}questions/").json()
    assert "Your teacher replied" not in home()
    send(school.teacher, f"replies/{asked['id']}/answer/")
    assert "Your teacher replied" in home()


def test_questions_have_limits(school, path):
    def ask(**fields):
        return send(school.learner, f"{path}questions/", **fields)

    assert invalid_fields(ask(text="x" * 501)) == {"text"}
    assert problem(ask(moment="gone-1")) == (409, "no_such_moment")
    assert [ask(text=str(number)).status_code for number in range(6)] == [201] * 5 + [409]
    waiting = school.learner.http.hand_in(school.task)["id"]
    assert problem(send(school.learner, f"recordings/{waiting}/questions/"))[1] == "no_report"


def test_a_dispute_changes_no_report_and_can_be_undone(school, other_school, path):
    before = school.learner.http.get(f"{path}report/").json()
    assert send(school.teacher, f"{path}disputes/", moment=PAUSE.key).status_code == 403
    send(school.learner, f"{path}disputes/", moment=PAUSE.key)
    dispute = send(school.learner, f"{path}disputes/", moment=PAUSE.key, text="A bell.").json()
    assert replies(school.teacher) == [dispute]
    assert (dispute["start"], dispute["text"]) == (7, "A bell.")
    assert school.learner.http.get(f"{path}report/").json() == before
    with school.scope():
        assert disputed_keys(Recording.objects.get()) == {PAUSE.key}
        assert disputes_by_template() == {PAUSE.template: 1}
    with other_school.scope():
        assert disputes_by_template() == {}
    send(school.teacher, f"replies/{dispute['id']}/answer/")
    assert school.learner.http.delete(f"replies/{dispute['id']}/").status_code == 204
    assert replies(school.teacher) == []


def reply_to_both_moments(school, path):
    for kind in ("questions", "disputes"):
        for each in (PAUSE, GUESS):
            send(school.learner, f"{path}{kind}/", moment=each.key).raise_for_status()


def left(school):
    return [(reply["kind"], reply["moment"]) for reply in replies(school.teacher)]


def test_replies_to_an_inferred_moment_go_when_emotion_is_turned_off(school, path):
    reply_to_both_moments(school, path)
    school.admin.http.delete("school/emotion/").raise_for_status()
    assert left(school) == [("question", PAUSE.key), ("dispute", PAUSE.key)]


def test_replies_go_with_their_moment_but_for_a_question_on_what_was_observed(school, path):
    reply_to_both_moments(school, path)
    school.teacher.http.put(f"{path}correction/", json={"time": GUESS.start, "state": None})
    assert left(school) == [("question", PAUSE.key), ("dispute", PAUSE.key)]
    with school.scope():
        analysis.finish_report(Recording.objects.get(), spoken_report(feedback=[]))
    assert left(school) == [("question", PAUSE.key)]


def test_a_dispute_follows_its_moment_and_its_words_outlive_it(school, path):
    send(school.learner, f"{path}disputes/", moment=PAUSE.key, text="The bell rang.")
    moved = replace(PAUSE, start=PAUSE.start + 0.3)
    for feedback, kind in (([moved], "dispute"), ([], "question")):
        with school.scope():
            analysis.finish_report(Recording.objects.get(), spoken_report(feedback=feedback))
        (reply,) = replies(school.teacher)
        assert (reply["kind"], reply["moment"], reply["text"]) == (
            kind,
            moved.key,
            "The bell rang.",
        )


def test_a_teachers_mark_joins_the_timeline_and_explains_a_turning_point(school, path):
    def seen():
        (speaker,) = school.learner.http.get(f"{path}report/").json()["speakers"]
        return speaker["teaching_events"], speaker["transitions"][0]["event"]

    event = {"time": 6.5, "kind": "question", "label": "Why the river?"}
    assert send(school.learner, f"{path}marks/", **event).status_code == 403
    assert invalid_fields(send(school.teacher, f"{path}marks/", time=99, label="Late")) == {"time"}
    assert invalid_fields(send(school.teacher, f"{path}marks/", time=1, label="\x07")) == {"label"}
    mark = send(school.teacher, f"{path}marks/", **event).json()
    assert seen() == ([event], event)
    assert school.learner.http.delete(f"{path}marks/{mark['id']}/").status_code == 403
    school.teacher.http.delete(f"{path}marks/{mark['id']}/").raise_for_status()
    assert seen() == ([], None)


def test_more_replies_take_no_more_queries(school, path):
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(school.teacher.person.account)

    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            for page in ("/", "/replies/", f"/tasks/{school.task.id}/", f"/{path}replies/"):
                assert client.get(page).status_code == 200
        return len(queries)

    send(school.learner, f"{path}questions/")
    before = count_queries()
    reply_to_both_moments(school, path)
    for reply in replies(school.teacher)[:2]:
        send(school.teacher, f"replies/{reply['id']}/answer/", answer="Yes.")
    assert count_queries() == before
