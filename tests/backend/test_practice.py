"""Saying one sentence again: who may, within which limits, and what it leaves untouched."""

from datetime import timedelta

import pytest
from django.core import serializers
from django.utils import timezone
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus

from oracy_backend.practice import services
from oracy_backend.practice.models import Practice, Take
from oracy_backend.speaking import analysis, uploads
from oracy_backend.speaking.models import Recording, SpeakingSession, Upload
from oracy_inference.schema.report import Sentence, Skill, StateName, Topic
from tests.backend import takes
from tests.backend.school import problem
from tests.backend.takes import HALTING, MOMENT, TEXT, report_of, said
from tests.frontend.reports import ESTIMATE

BUTTON = "Practise this part again"


def page(member, path):
    return member.site.client().get(path, headers={"Cookie": f"sessionid={member.http.token}"})


def rewrite(school, practice, report):
    with school.scope():
        analysis.finish_report(Recording.objects.get(id=practice["recording"]), report)


def test_a_take_is_compared_and_costs_nothing_even_on_a_closed_task(school):
    school.task = school.set_task(attempt_limit=1)
    practice, http = takes.open_practice(school), school.learner.http
    school.teacher.http.patch(f"tasks/{school.task.id}/", json={"is_closed": True})
    lists = ["recordings/", "sessions/", f"tasks/{school.task.id}/"]
    before = [who.http.get(path).json() for who in (school.learner, school.admin) for path in lists]

    takes.finished_take(school, practice, said(scores={Skill.OVERALL: 9.0}))
    waiting = takes.send_take(school, practice)

    assert (waiting["uses_attempt"], waiting["task"]) == (False, None)
    first, second = takes.takes_in(school, practice)
    assert (second["number"], second["comparison"]) == (2, None)
    assert first["comparison"]["verdict"] == "better"
    pause = {"name": "longest_pause", "before": 3.0, "after": 0.0, "verdict": "better"}
    assert first["comparison"]["measures"][0] == pause
    assert http.get(first["recording"]["media_url"]).content == b"sound"
    after = [who.http.get(path).json() for who in (school.learner, school.admin) for path in lists]
    assert after == before
    assert "We are listening" in page(school.learner, f"/takes/{waiting['id']}/").text
    assert waiting["id"] not in page(school.learner, "/").text


def test_practice_is_the_learners_alone(school, other_school):
    practice = takes.open_practice(school)
    take, original = takes.finished_take(school, practice), practice["recording"]
    own = [
        f"/practice/{practice['id']}/",
        f"/takes/{take}/",
        f"/media/recordings/{take}/",
        f"/api/v1/practice/{practice['id']}/takes/",
        f"/api/v1/recordings/{original}/practice/",
    ]
    as_hand_in = [f"/recordings/{take}/", f"/api/v1/recordings/{take}/report/"]
    assert {page(school.learner, path).status_code for path in own} == {200}
    assert {page(school.learner, path).status_code for path in as_hand_in} == {404}
    socket_path = f"/ws/recordings/{take}/"
    with school.learner.http.socket(socket_path) as socket:
        assert "changed" in socket.recv()
    for other in (school.teacher, school.admin, school.classmate, other_school.admin):
        assert {page(other, path).status_code for path in own + as_hand_in} == {404}
        assert other.http.post(own[3], json={"file_name": "a", "size": 1}).status_code == 404
        assert other.http.put(own[4], json={"moment": MOMENT.key}).status_code == 404
        with pytest.raises(InvalidStatus, match="404"), other.http.socket(socket_path):
            pass
    learners, teachers = (
        page(who, f"/recordings/{original}/").text for who in (school.learner, school.teacher)
    )
    assert all(text in learners and text not in teachers for text in (BUTTON, "Practised"))


def test_only_a_moment_with_a_sentence_can_be_practised(school):
    plain = replace(MOMENT, sentence=None)
    recording = school.finished_recording(report=report_of(HALTING, plain))["id"]
    assert BUTTON not in page(school.learner, f"/recordings/{recording}/").text
    for key in (plain.key, "no-such-moment"):
        answer = school.learner.http.put(f"recordings/{recording}/practice/", json={"moment": key})
        assert problem(answer) == (409, "nothing_to_practise")


def test_takes_follow_their_moment_and_outlive_it(school):
    practice = takes.open_practice(school)
    take = takes.finished_take(school, practice)
    sentence = Sentence(practice["start"], practice["end"], TEXT.replace("lake", "<b>sea</b>"))
    moved = replace(MOMENT, start=MOMENT.start + 0.1, sentence=sentence)
    rewrite(school, practice, report_of(HALTING, moved))
    again = takes.open_practice(school, {"id": practice["recording"]}, moved)
    assert again == practice | {"text": sentence.text}

    rewrite(school, practice, report_of(HALTING))
    address = f"/practice/{practice['id']}/"
    assert address in page(school.learner, f"/recordings/{practice['recording']}/").text
    assert "&lt;b&gt;sea" in page(school.learner, address).text
    assert "Better!" in page(school.learner, f"/takes/{take}/").text
    assert takes.send_take(school, practice)


def test_nothing_of_an_inferred_moment_is_kept(school):
    inferred = replace(
        MOMENT,
        template="nervous-start",
        topic=Topic.EMOTION,
        state=StateName.NERVOUSNESS,
        exercise="Breathe out when you feel nervous.",
    )
    estimate = replace(ESTIMATE, feedback=[inferred])
    recording = school.estimated_recording(estimate, report_of(HALTING))
    practice = takes.open_practice(school, recording, inferred)
    address = f"/practice/{practice['id']}/"
    assert inferred.exercise in page(school.learner, address).text
    with school.scope():
        assert "nervous" not in serializers.serialize("json", Practice.objects.all())
    assert practice["aim"] == "listen"
    school.admin.http.delete("school/emotion/").raise_for_status()
    assert inferred.exercise not in page(school.learner, address).text


def test_the_limits_on_size_and_number(school):
    practice, other = takes.open_practice(school), takes.open_practice(school)
    assert problem(takes.declare_take(school, practice, 0)) == (400, "empty")
    too_big = takes.declare_take(school, practice, services.MAX_TAKE_BYTES + 1)
    assert problem(too_big) == (400, "too_big")

    def start(which, count, *, finish):
        with school.scope():
            row = Practice.objects.get(id=which["id"])
            for _ in range(count):
                upload = services.start_take(school.learner.person, row, file_name="a", size=1)
                if finish:
                    Upload.objects.filter(id=upload.id).update(received=1)
                    uploads.finish_upload(school.learner.person, upload.id, crc32=0)

    start(practice, services.MAX_TAKES_OF_A_SENTENCE - 1, finish=True)
    overtaken = takes.declare_take(school, practice).json()["id"]
    takes.send_take(school, practice)
    assert school.learner.http.put_chunk(overtaken, 0, b"sound").status_code == 404
    assert problem(takes.declare_take(school, practice)) == (409, "enough_takes")
    assert "Now choose another part" in page(school.learner, f"/practice/{practice['id']}/").text

    start(other, services.MAX_TAKES_A_DAY - services.MAX_TAKES_OF_A_SENTENCE - 1, finish=False)
    assert problem(takes.declare_take(school, other)) == (409, "enough_for_today")
    with school.scope():
        Take.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert takes.declare_take(school, other).status_code == 201


def test_an_unfinished_take_is_swept_and_pushes_out_no_hand_in(school):
    practice, http = takes.open_practice(school), school.learner.http
    takes.send_take(school, practice)
    oldest = http.declare(school.task, 1).json()["id"]
    takes.declare_take(school, practice)
    for _ in range(uploads.MAX_UNFINISHED - 1):
        http.declare(school.task, 1)
    assert http.get(f"uploads/{oldest}/").status_code == 200

    with school.scope():
        Upload.objects.update(expires_at=timezone.now() - timedelta(days=1))
    uploads.sweep_uploads()
    with school.scope():
        assert Take.objects.count() == SpeakingSession.objects.filter(task=None).count() == 1
