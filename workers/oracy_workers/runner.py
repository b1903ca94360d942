"""Running one job: its lease, its tries, and what becomes of each kind of error."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from uuid import UUID

from django.db import DatabaseError, connection

from oracy_backend import storage
from oracy_backend.jobs import leases
from oracy_backend.jobs.models import Job, JobKind
from oracy_backend.jobs.queue import LEASE
from oracy_backend.speaking import analysis
from oracy_workers.files import segment_key
from oracy_workers.inference import OUTAGES
from oracy_workers.steps.perceive import perceive
from oracy_workers.steps.playback import make_playback
from oracy_workers.steps.prepare import prepare
from oracy_workers.steps.report import report

logger = logging.getLogger(__name__)

STEPS: dict[str, Callable[[Job], None]] = {
    JobKind.PREPARE: prepare,
    JobKind.PERCEIVE: perceive,
    JobKind.REPORT: report,
    JobKind.PLAYBACK: make_playback,
}


def run_job(job_id: int, lease: UUID) -> None:
    job = leases.claim(job_id, lease)
    if job is None:
        return
    with suppress(leases.LeaseLostError):
        if job.tries > leases.MAX_TRIES:
            logger.error("Giving up %s: its worker stopped during the last try.", job)
            _give_up(job)
        else:
            _try(job)


def _try(job: Job) -> None:
    try:
        with _renewing(job):
            STEPS[job.kind](job)
    except leases.LeaseLostError:
        raise
    except OUTAGES as error:
        logger.warning("%s waits for a service: %s", job, error)
        leases.wait_out(job)
    except Exception:
        logger.exception("Try %d of %s failed.", job.tries, job)
        if job.tries < leases.MAX_TRIES:
            leases.retry_later(job)
        else:
            _give_up(job)


def _give_up(job: Job) -> None:
    if job.kind == JobKind.PLAYBACK:
        with leases.completing(job) as recording:
            analysis.fail_playback(recording)
        return
    with leases.holding(job) as recording:
        analysis.cancel_other_jobs(job)
    # A retry cuts them again, so they go before one can begin.
    with _renewing(job):
        storage.delete_folder(segment_key(recording))
    with leases.completing(job) as recording:
        analysis.fail_analysis(recording)


@contextmanager
def _renewing(job: Job) -> Iterator[None]:
    finished = Event()

    def renew_until_finished() -> None:
        while not finished.wait(LEASE.total_seconds() / 4):
            with suppress(DatabaseError):  # the next renewal may still be in time
                leases.renew(job)
            connection.close()

    thread = Thread(target=renew_until_finished)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
