"""Jobs run one at a time in this process, so that a fault can be placed between any two."""

import time
from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.test import override_settings

from oracy_backend import storage
from oracy_backend.jobs import leases
from oracy_backend.jobs.models import Job, JobKind
from oracy_backend.jobs.queue import lease_due_jobs
from oracy_backend.speaking.models import Segment
from oracy_cli.stack.ports import free_ports
from oracy_inference.schema.media import REFUSAL_MESSAGES
from oracy_workers import runner
from tests.backend.school import problem
from tests.workers.rounds import read, run_all, run_round


def test_only_the_original_the_tracks_and_the_playable_copy_are_kept(school, torchserve, clip):
    recording = school.learner.http.hand_in(school.task, clip)
    run_all()
    done = read(school, recording)
    assert (done["stage"], done["playback_state"]) == ("ready", "ready")
    assert (
        done["done"] == done["total"] == len(school.stored_keys(f"recordings/{done['id']}/tracks"))
    )
    assert {key.split("/")[4] for key in school.stored_keys()} == {
        "originals",
        "tracks",
        "playback.mp4",
    }
    (original,) = school.stored_keys(f"recordings/{done['id']}/originals")
    assert storage.get_bytes(original) == clip
    assert problem(school.learner.http.post(f"recordings/{done['id']}/retry/"))[0] == 409


def test_a_recording_with_no_speech_gives_its_attempt_back(school, torchserve, clip):
    task = school.set_task(attempt_limit=1)
    recording = school.learner.http.hand_in(task, clip)
    assert problem(school.learner.http.declare(task, 1)) == (409, "no_attempts_left")
    run_all()
    done = read(school, recording)
    assert (done["stage"], done["has_no_speech"]) == ("ready", True)
    assert school.learner.http.declare(task, 1).status_code == 201


def test_the_report_does_not_wait_for_playback(school, torchserve, clip):
    task = school.set_task(kind="read_aloud", read_aloud_text="Read this.")
    recording = school.learner.http.hand_in(task, clip)
    for _ in range(5):
        run_round(JobKind.PREPARE, JobKind.PERCEIVE, JobKind.REPORT)
    recording = read(school, recording)
    assert (recording["stage"], recording["playback_state"]) == ("ready", "pending")
    assert (
        school.learner.http.get(recording["report_url"]).json()["read_aloud_text"] == "Read this."
    )


@pytest.mark.parametrize(
    ("refusal", "make"),
    [
        ("not_media", lambda clip: b"My homework, as text.\n" * 50),
        ("points_elsewhere", lambda clip: b"#EXTM3U\n#EXTINF:2,\nanother.ts\n"),
        ("cut_off", lambda clip: clip[: len(clip) // 2]),
    ],
)
def test_a_refused_file_names_the_cause_and_costs_no_attempt(school, clip, refusal, make):
    task = school.set_task(attempt_limit=1)
    recording = school.learner.http.hand_in(task, make(clip))
    run_all()
    recording = read(school, recording)
    assert (recording["stage"], recording["refusal"]) == ("refused", refusal)
    assert recording["message"] == REFUSAL_MESSAGES[refusal]
    assert school.stored_keys() == []
    assert school.learner.http.declare(task, 1).status_code == 201


def test_torchserve_being_down_is_waited_out(school, clip, request):
    recording = school.learner.http.hand_in(school.task, clip)
    for _ in range(leases.MAX_TRIES + 3):
        run_round()
    waiting = read(school, recording)
    assert (waiting["stage"], waiting["playback_state"]) == ("analysing", "ready")
    assert {job.tries for job in Job.objects.all()} == {0}
    request.getfixturevalue("torchserve")
    run_all()
    assert read(school, recording)["stage"] == "ready"


def test_the_object_store_being_down_is_waited_out(school, clip):
    school.learner.http.hand_in(school.task, clip)
    with override_settings(S3_URL="http://key:secret@127.0.0.1:{}/none".format(*free_ports(1))):
        run_round()
    assert [(job.kind, job.tries) for job in Job.objects.all()] == [(JobKind.PREPARE, 0)]


def test_a_failed_analysis_stays_playable_and_can_be_retried(school, torchserve, clip):
    recording = school.learner.http.hand_in(school.set_task(attempt_limit=1), clip)
    run_round()
    damaged, *_ = school.stored_keys(f"recordings/{recording['id']}/segments")
    storage.put_bytes(damaged, b"damaged")
    run_all()
    failed = read(school, recording)
    assert (failed["stage"], failed["can_retry"], failed["uses_attempt"]) == ("failed", True, True)
    assert school.teacher.http.get(failed["media_url"]).status_code == 200
    assert school.stored_keys(f"recordings/{recording['id']}/segments") == []

    retried = school.teacher.http.post(f"recordings/{recording['id']}/retry/")
    assert retried.json()["stage"] == "queued"
    run_round()
    assert Job.objects.filter(kind=JobKind.PERCEIVE).count() == 1
    run_all()
    assert read(school, recording)["stage"] == "ready"


def test_a_file_that_keeps_killing_its_worker_fails_and_costs_no_attempt(school, clip):
    task = school.set_task(attempt_limit=1)
    recording = school.learner.http.hand_in(task, clip)
    for _ in range(leases.MAX_TRIES):
        Job.objects.update(due_at=Now())
        (job,) = lease_due_jobs()
        leases.claim(job.id, job.lease)
    run_all()
    assert read(school, recording)["stage"] == "failed"
    school.learner.http.hand_in(task, clip)
    retried = school.learner.http.post(f"recordings/{recording['id']}/retry/")
    assert problem(retried) == (409, "no_attempts_left")


def test_preparing_again_after_a_crash_doubles_nothing(school, torchserve, clip, monkeypatch):
    recording = school.learner.http.hand_in(school.task, clip)
    with monkeypatch.context() as broken:
        broken.setattr(storage, "put_file", lambda *_: 1 / 0)
        run_round()
    run_round(JobKind.PERCEIVE)
    assert read(school, recording)["stage"] == "analysing"
    run_all()
    recording = read(school, recording)
    with school.scope():
        assert recording["done"] == recording["total"] == Segment.objects.count()
    assert recording["stage"] == "ready"


def test_failed_playback_leaves_the_report_and_can_be_retried(school, torchserve, clip):
    recording = school.learner.http.hand_in(school.task, clip)
    run_round()
    (original,) = school.stored_keys(f"recordings/{recording['id']}/originals")
    storage.put_bytes(original, b"damaged")
    run_all()
    failed = read(school, recording)
    assert (failed["stage"], failed["playback_state"]) == ("ready", "failed")
    storage.put_bytes(original, clip)
    school.learner.http.post(f"recordings/{recording['id']}/retry/")
    run_all()
    assert read(school, recording)["playback_state"] == "ready"


def test_a_long_step_renews_its_lease(school, monkeypatch):
    renewals = []

    def long_step(job):
        for _ in range(300):
            if Job.objects.get().due_at > job.due_at:
                return renewals.append(job)
            time.sleep(0.1)
        return None

    school.learner.http.hand_in(school.task)
    monkeypatch.setattr(runner, "LEASE", timedelta(seconds=0.4))
    monkeypatch.setitem(runner.STEPS, JobKind.PREPARE, long_step)
    run_round()
    assert len(renewals) == 1
