"""A worker's side of a job. Only the holder of the current lease can change anything."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID, uuid4

from django.db.models import F, QuerySet
from django.db.models.functions import Now

from oracy_backend.jobs.models import Job
from oracy_backend.jobs.queue import LEASE
from oracy_backend.speaking.models import Recording
from oracy_backend.tenancy.scope import school_scope

MAX_TRIES = 3
RETRY_DELAY = timedelta(seconds=3)


class LeaseLostError(Exception):
    """The job was cancelled, or given to another worker."""


def claim(job_id: int, lease: UUID) -> Job | None:
    """Swap the message's lease for a new one, so that a second copy of the message does nothing.

    The try is counted now, because a worker that crashes cannot count it later.
    """
    own_lease = uuid4()
    Job.objects.filter(id=job_id, lease=lease).update(
        lease=own_lease, due_at=Now() + LEASE, tries=F("tries") + 1
    )
    return Job.objects.filter(id=job_id, lease=own_lease).first()


def renew(job: Job) -> None:
    _held(job).update(due_at=Now() + LEASE)


def retry_later(job: Job) -> None:
    _held(job).update(lease=None, due_at=Now() + RETRY_DELAY * job.tries)


def wait_out(job: Job) -> None:
    """A service is down. That is no try, and the job keeps its slot: others would wait too."""
    _held(job).update(due_at=Now() + RETRY_DELAY, tries=F("tries") - 1)


@contextmanager
def holding(job: Job) -> Iterator[Recording]:
    """The job's school scope, with its recording locked, if the lease is still this worker's."""
    with school_scope(job.school_id):
        recordings = Recording.objects.select_for_update(no_key=True)
        recording = recordings.filter(id=job.recording_id).first()
        if recording is None or not _held(job).select_for_update().exists():
            raise LeaseLostError
        yield recording


@contextmanager
def completing(job: Job) -> Iterator[Recording]:
    """As `holding`, and the job ends in the same transaction that records its result."""
    with holding(job) as recording:
        _held(job).delete()
        yield recording


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(id=job.id, lease=job.lease)
