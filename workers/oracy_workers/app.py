"""The Celery app. Celery only carries job ids: PostgreSQL knows what is left to do."""

import os

import django
from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oracy_backend.settings")
django.setup()

from oracy_backend.jobs.queue import lane_slots  # noqa: E402
from oracy_backend.tenancy.role import refuse_privileged_role  # noqa: E402

DISPATCH_EVERY_SECONDS = 2
SWEEP_EVERY_SECONDS = 15 * 60
STUCK_AFTER_SECONDS = 12 * 60 * 60

# Celery's Django fixup would reconnect to the database for every job.
app = Celery("oracy", broker=settings.REDIS_URL, include=["oracy_workers.tasks"], fixups=[])
app.conf.update(
    # A process for each slot, so a job never waits behind a longer one, and one for the schedule.
    worker_concurrency=sum(lane_slots().values()) + 1,
    worker_prefetch_multiplier=1,
    task_ignore_result=True,
    task_time_limit=STUCK_AFTER_SECONDS,
    broker_connection_max_retries=None,
    beat_schedule={
        name: {"task": name, "schedule": seconds, "options": {"expires": 5 * seconds}}
        for name, seconds in [
            ("oracy.dispatch", DISPATCH_EVERY_SECONDS),
            ("oracy.sweep", SWEEP_EVERY_SECONDS),
        ]
    },
)


@signals.worker_init.connect
def check_database_role(**_: object) -> None:
    try:
        refuse_privileged_role(settings.DATABASE_URL)
    except ImproperlyConfigured as error:
        # Celery would log an ordinary exception and carry on.
        raise SystemExit(str(error)) from None
