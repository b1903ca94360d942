"""From an upload to a report, through a real Celery worker and TorchServe."""

from contextlib import contextmanager

import msgspec
import pytest
from django.db.models.functions import Now
from redis import Redis

from oracy_backend.jobs.models import Job
from oracy_cli.stack import application
from oracy_cli.stack.home import Home
from oracy_cli.stack.supervisor import Supervisor
from oracy_inference.schema.report import Report
from tests.inference.clips import write_clip


@pytest.fixture
def running(inference_environment, tmp_path):
    @contextmanager
    def start(*names):
        home = Home(tmp_path / "home")
        with Supervisor(home, print) as supervisor:
            for service in application.services(home, inference_environment, port=0):
                if service.name in names:
                    supervisor.start(service)
                    supervisor.wait_until_ready(service, seconds=60)
            yield

    return start


def follow(http, recording):
    """Reads again only when the socket says so. Returns every state that it saw."""
    seen = []
    with http.socket(recording["socket_url"]) as socket:
        while not (recording["report_url"] and recording["media_url"]):
            socket.recv(timeout=120)
            recording = http.get(f"recordings/{recording['id']}/").json()
            assert recording["stage"] not in ("failed", "refused")
            seen.append(recording)
    return seen


def test_an_upload_becomes_a_report_with_no_scheduler(school, running, sample_clip):
    http = school.learner.http
    with running("worker"):
        seen = follow(http, http.hand_in(school.task, sample_clip.read_bytes()))
    assert any(0 < state["done"] < state["total"] for state in seen)
    report = msgspec.json.decode(http.get(seen[-1]["report_url"]).content, type=Report)
    (speaker,) = report.speakers
    assert report.duration == pytest.approx(seen[-1]["duration"], abs=0.01)
    assert len(speaker.words) > 30
    assert speaker.coverage["face"] > 0.9
    assert speaker.feedback
    assert http.get(seen[-1]["media_url"], headers={"Range": "bytes=4-7"}).content == b"ftyp"


def test_the_broker_may_lose_everything(school, running, services, tmp_path):
    http = school.learner.http
    recording = http.hand_in(school.task, write_clip(tmp_path / "clip.mp4").read_bytes())
    with Redis.from_url(services["ORACY_REDIS_URL"]) as broker:
        assert broker.llen("celery") > 0
        broker.flushall()
    Job.objects.update(due_at=Now())  # rather than wait for the lease to run out
    with running("worker", "scheduler"):
        assert follow(http, recording)[-1]["stage"] == "ready"
