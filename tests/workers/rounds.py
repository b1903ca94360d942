"""Runs jobs one at a time in this process."""

from django.db.models.functions import Now

from oracy_backend.jobs.models import Job, JobKind
from oracy_backend.jobs.queue import lease_due_jobs
from oracy_workers import runner


def run_round(*kinds):
    """As if every lease and delay had run out, and the broker had lost every message."""
    Job.objects.update(due_at=Now())
    for job in lease_due_jobs():
        if job.kind in (kinds or JobKind):
            runner.run_job(job.id, job.lease)


def run_all():
    for _ in range(20):
        run_round()
    assert not Job.objects.exists()


def read(school, recording):
    return school.learner.http.get(f"recordings/{recording['id']}/").json()
