import gc
from uuid import UUID

from celery import signals
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections, connection

from oracy_backend import storage
from oracy_backend.jobs.broker import RUN_JOB
from oracy_backend.jobs.queue import dispatch
from oracy_backend.speaking.uploads import sweep_uploads
from oracy_workers.app import app
from oracy_workers.runner import run_job


@signals.worker_init.connect
def load_before_forking(**_: object) -> None:
    """The pool's processes share what is loaded by now. No connection is open yet."""
    connection.settings_dict["CONN_MAX_AGE"] = None
    storage.client_for(settings.S3_URL)
    gc.freeze()  # a collection would copy every page that it looks at


@signals.task_prerun.connect
def drop_broken_connections(**_: object) -> None:
    close_old_connections()


@app.task(name=RUN_JOB)
def run_leased_job(job_id: int, lease: str) -> None:
    run_job(job_id, UUID(lease))
    dispatch()


@app.task(name="oracy.dispatch")
def dispatch_overdue_jobs() -> None:
    dispatch()


@app.task(name="oracy.sweep")
def sweep() -> None:
    sweep_uploads()
    SessionStore.clear_expired()
