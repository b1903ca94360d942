"""Adding jobs, and handing them to Celery a few at a time."""

import logging
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Now
from kombu.exceptions import OperationalError

from oracy_backend.jobs.broker import send_job
from oracy_backend.jobs.models import Job, JobKind, Lane, Turn
from oracy_backend.speaking.models import Recording, Segment

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
DISPATCH_LOCK = 0x6F72616379
LANES = {
    JobKind.PREPARE: Lane.CUTTING,
    JobKind.PERCEIVE: Lane.INFERENCE,
    JobKind.REPORT: Lane.INFERENCE,
    JobKind.PLAYBACK: Lane.PLAYBACK,
}


def lane_slots() -> dict[Lane, int]:
    workers = settings.INFERENCE_WORKERS
    return {
        Lane.CUTTING: max(2, workers // 2),
        Lane.INFERENCE: workers + 1,  # one waits at TorchServe, so that no model worker idles
        Lane.PLAYBACK: max(1, workers // 4),
    }


def enqueue(kind: JobKind, recording: Recording, segment: Segment | None = None) -> None:
    """Add a job, unless it is there already, in the transaction that makes it necessary."""
    job = Job(
        school_id=recording.school_id,
        recording=recording,
        segment=segment,
        kind=kind,
        lane=LANES[kind],
        submitted_at=recording.submitted_at,
    )
    Job.objects.bulk_create([job], ignore_conflicts=True)
    Turn.objects.get_or_create(school_id=job.school_id, lane=job.lane)
    transaction.on_commit(dispatch, robust=True)


def start_over(kind: JobKind, recording: Recording) -> None:
    """Add a job in place of any that has begun, and so has read what is now out of date.

    That one loses its lease and stores nothing. Needs the recording locked.
    """
    Job.objects.filter(recording=recording, kind=kind).delete()
    enqueue(kind, recording)


def dispatch() -> None:
    """Fill every free slot. Called when a job is added or ends, and on a schedule in case."""
    for job in lease_due_jobs():
        assert job.lease
        try:
            send_job(job.id, job.lease)
        except OperationalError as error:
            logger.warning("The broker did not take %s: %s", job, error)
            Job.objects.filter(id=job.id, lease=job.lease).update(lease=None, due_at=Now())


@transaction.atomic(durable=True)
def lease_due_jobs() -> list[Job]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [DISPATCH_LOCK])
    running = Job.objects.filter(lease__isnull=False, due_at__gt=Now())
    busy = list(running.values_list("lane", flat=True))
    leased = []
    for lane, slots in lane_slots().items():
        for _ in range(slots - busy.count(lane)):
            job = _lease_next(lane)
            if job is None:
                break
            leased.append(job)
    return leased


def _lease_next(lane: Lane) -> Job | None:
    """Schools go in turn; within one, the oldest recording, and its jobs in the order added."""
    due = Job.objects.filter(lane=lane, due_at__lte=Now())
    turns = Turn.objects.filter(Exists(due.filter(school=OuterRef("school"))), lane=lane)
    for turn in turns.order_by(F("taken_at").asc(nulls_first=True), "id"):
        jobs = due.filter(school=turn.school_id).order_by("submitted_at", "id")
        if job := jobs.select_for_update(skip_locked=True).first():
            job.lease = uuid4()
            Job.objects.filter(id=job.id).update(lease=job.lease, due_at=Now() + LEASE)
            Turn.objects.filter(id=turn.id).update(taken_at=Now())
            return job
    return None
