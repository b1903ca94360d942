"""The backend knows the workers only by a task name."""

from functools import cache
from uuid import UUID

from celery import Celery
from django.conf import settings

RUN_JOB = "oracy.run_job"
# Fail at once when the broker is down: the job's row is safe, and is sent again later.
TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5}


@cache
def _sender() -> Celery:
    return Celery(
        broker=settings.REDIS_URL,
        broker_transport_options=TRANSPORT_OPTIONS,
        set_as_current=False,
        fixups=[],
    )


def send_job(job_id: int, lease: UUID) -> None:
    _sender().send_task(RUN_JOB, [job_id, str(lease)], ignore_result=True, retry=False)
