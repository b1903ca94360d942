"""Who goes next, and what a lease allows. No worker runs here."""

from uuid import uuid4

import pytest
from django.db.models.functions import Now
from django.test import override_settings

from oracy_backend.jobs import broker, leases
from oracy_backend.jobs.models import Job
from oracy_backend.jobs.queue import dispatch, lane_slots, lease_due_jobs
from oracy_cli.stack.ports import free_ports


def hand_in(school, count):
    return [school.learner.http.hand_in(school.task)["id"] for _ in range(count)]


def forget_leases():
    Job.objects.update(lease=None, due_at=Now())


def test_jobs_are_handed_out_on_commit_a_few_at_a_time(school):
    slots = lane_slots()["cutting"]
    hand_in(school, slots + 1)
    assert lease_due_jobs() == []
    assert Job.objects.exclude(lease=None).count() == slots


def test_schools_take_turns_and_the_oldest_recording_goes_first(school, other_school):
    busy, quiet = hand_in(school, 4), hand_in(other_school, 2)
    forget_leases()
    order = []
    while jobs := lease_due_jobs():
        order += [str(job.recording_id) for job in jobs]
        Job.objects.exclude(lease=None).delete()
    assert [recording for recording in order if recording in busy] == busy
    assert [recording in quiet for recording in order[:4]] in ([True, False] * 2, [False, True] * 2)


def test_a_message_runs_once_however_often_it_is_delivered(school):
    hand_in(school, 1)
    job = Job.objects.get()
    assert leases.claim(job.id, uuid4()) is None
    assert leases.claim(job.id, job.lease).tries == 1
    assert leases.claim(job.id, job.lease) is None


def test_a_worker_whose_lease_ran_out_can_record_nothing(school):
    hand_in(school, 1)
    sent = Job.objects.get()
    slow = leases.claim(sent.id, sent.lease)
    Job.objects.update(due_at=Now())
    (again,) = lease_due_jobs()
    with pytest.raises(leases.LeaseLostError), leases.completing(slow):
        pass
    assert leases.claim(again.id, again.lease).tries == 2


def test_a_job_that_the_broker_did_not_take_stays_due(school):
    hand_in(school, 1)
    forget_leases()
    broker._sender.cache_clear()
    with override_settings(REDIS_URL="redis://127.0.0.1:{}".format(*free_ports(1))):
        dispatch()
    broker._sender.cache_clear()
    assert [job.tries for job in lease_due_jobs()] == [0]
