import random
import time
from contextlib import ExitStack

import pytest
from redis import Redis

from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from tests.cli.launch import wait_for

RANGES = [
    ("bytes=2-4", 206, b"234", "bytes 2-4/10"),
    ("bytes=7-", 206, b"789", "bytes 7-9/10"),
    ("bytes=-2", 206, b"89", "bytes 8-9/10"),
    ("bytes=-99", 206, b"0123456789", "bytes 0-9/10"),
    ("bytes=8-99999999999999999999", 206, b"89", "bytes 8-9/10"),
    ("bytes=10-", 416, b"", "bytes */10"),
    ("bytes=-0", 416, b"", "bytes */10"),
    *[
        (ignored, 200, b"0123456789", None)
        for ignored in ("", "bytes=5-2", "bytes=-", "bytes=0-1,4-5", "lines=1-2")
    ],
]


def test_ranges(school):
    address = school.finished_recording()["media_url"]
    for wanted, *expected in RANGES:
        got = school.teacher.http.get(address, headers={"Range": wanted})
        assert [got.status_code, got.content, got.headers.get("Content-Range")] == expected, wanted


def test_head_gives_the_length_and_safe_headers(school):
    address = school.finished_recording()["media_url"]
    headers = school.learner.http.head(address).headers
    assert (headers["Content-Length"], headers["Content-Type"]) == ("10", "video/mp4")
    assert (headers["Accept-Ranges"], headers["X-Content-Type-Options"]) == ("bytes", "nosniff")
    assert "no-store" in headers["Cache-Control"]
    for tag, status in [(headers["ETag"], 206), ('"another"', 200)]:
        conditional = {"Range": "bytes=1-", "If-Range": tag}
        assert school.learner.http.get(address, headers=conditional).status_code == status


def test_there_is_no_media_or_report_until_they_are_made(school):
    recording = school.learner.http.hand_in(school.task)
    assert recording["media_url"] is recording["report_url"] is None
    assert school.learner.http.get(f"/media/recordings/{recording['id']}/").status_code == 404
    assert school.learner.http.get(f"recordings/{recording['id']}/report/").status_code == 404


def test_more_viewers_than_database_connections(school):
    video = random.Random(0).randbytes(24 * 2**20)  # more than the sockets' buffers hold
    address = school.site.url + school.finished_recording(video)["media_url"]
    with ExitStack() as watching:
        streams = [
            watching.enter_context(school.learner.http.stream("GET", address)) for _ in range(25)
        ]
        assert school.teacher.http.get("me/").status_code == 200
        assert streams[0].read() == video


def test_a_socket_prompts_on_connecting_and_on_each_change(school):
    recording = school.learner.http.hand_in(school.task)
    with school.teacher.http.socket(recording["socket_url"]) as socket:
        assert socket.recv(timeout=30) == '{"type": "changed"}'
        socket.send("not JSON, and ignored")
        with pytest.raises(TimeoutError):
            socket.recv(timeout=6)  # longer than redis-py's timeout
        with school.scope():
            analysis.begin_preparing(Recording.objects.get())
        assert socket.recv(timeout=30) == '{"type": "changed"}'
    assert school.teacher.http.get(f"recordings/{recording['id']}/").json()["stage"] == "preparing"


def test_sockets_work_after_the_broker_has_dropped_its_connections(school, services):
    path = school.learner.http.hand_in(school.task)["socket_url"]
    for _ in range(3):
        with school.learner.http.socket(path) as socket:
            assert socket.recv(timeout=30) == '{"type": "changed"}'
        with Redis.from_url(services["ORACY_REDIS_URL"]) as broker:
            wait_for(lambda: not broker.pubsub_channels("asgi*"))
            time.sleep(0.3)  # the web server stops reading once it has no subscriptions
            broker.client_kill_filter(_type="normal")
