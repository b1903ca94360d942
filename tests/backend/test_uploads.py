import random
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from oracy_backend import storage
from oracy_backend.speaking.models import Chunk, Upload
from oracy_backend.speaking.uploads import MAX_UNFINISHED, MIN_CHUNK_SIZE, sweep_uploads
from tests.backend.school import problem

STEP = MIN_CHUNK_SIZE
FILE, OTHER_FILE = (random.Random(seed).randbytes(2 * STEP + 10) for seed in range(2))


@pytest.fixture
def http(school):
    return school.learner.http


@pytest.fixture
def begun(school, http):
    upload_id = http.declare(school.task, len(FILE)).json()["id"]
    http.put_chunk(upload_id, 0, FILE[:STEP]).raise_for_status()
    return upload_id


def stored_bytes(school):
    with school.scope():
        keys = [chunk.key for chunk in Chunk.objects.all()]
    return b"".join(map(storage.get_bytes, keys))


@pytest.mark.parametrize(("size", "code"), [(0, "empty"), (4_000_000_001, "too_big")])
def test_a_size_past_the_limits_is_refused_at_once(school, http, size, code):
    assert problem(http.declare(school.task, size)) == (400, code)


def test_only_a_learner_hands_in(school):
    assert school.teacher.http.declare(school.task, 1).status_code == 403


def test_an_interrupted_upload_resumes(school, http, begun):
    assert stored_bytes(school) == FILE[:STEP]
    (found,) = http.get("uploads/", params={"task": str(school.task.id)}).json()["results"]
    assert (found["id"], found["received"]) == (begun, STEP)
    assert found["crc32"] == zlib.crc32(FILE[:STEP])
    assert problem(http.finish(begun, FILE)) == (409, "incomplete")

    http.put_chunk(begun, STEP, FILE[STEP:])
    recording = http.finish(begun, FILE).json()
    assert (recording["stage"], stored_bytes(school)) == ("queued", FILE)
    assert http.finish(begun, FILE).json()["id"] == recording["id"]
    assert http.get(f"uploads/{begun}/").json()["recording"] == recording["id"]
    assert http.get("uploads/").json()["count"] == 0
    assert problem(http.delete(f"uploads/{begun}/")) == (409, "already_finished")


def test_a_repeated_chunk_is_harmless_even_at_the_same_moment(school, http, begun):
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: http.put_chunk(begun, STEP, FILE[STEP:]), range(4)))
    answers.append(http.put_chunk(begun, 0, FILE[:STEP]))
    assert [answer.json()["received"] for answer in answers] == [len(FILE)] * 5
    assert stored_bytes(school) == FILE


@pytest.mark.parametrize("offset", [5, STEP + 1, 10**30])
def test_a_wrong_offset_says_where_to_resume(http, begun, offset):
    answer = http.put_chunk(begun, offset, FILE[:STEP])
    assert problem(answer) == (409, "wrong_offset")
    assert answer.json()["error"]["received"] == STEP


def test_another_file_cannot_be_spliced_on(school, http, begun):
    assert problem(http.put_chunk(begun, 0, OTHER_FILE[:STEP])) == (409, "different_file")
    http.put_chunk(begun, STEP, OTHER_FILE[STEP:])
    for whole in (FILE, OTHER_FILE):
        assert problem(http.finish(begun, whole)) == (409, "different_file")
    assert http.get("recordings/").json()["count"] == 0


def test_chunks_of_the_wrong_size(http, begun):
    assert problem(http.put_chunk(begun, STEP, FILE)) == (400, "past_the_end")
    assert problem(http.put_chunk(begun, STEP, b"x")) == (400, "chunk_too_small")
    assert problem(http.put_chunk(begun, STEP, b"")) == (400, "chunk_too_small")


def test_the_largest_chunk_is_8_mib_whether_or_not_its_length_is_declared(school, http):
    upload_id, mib = http.declare(school.task, 10**8).json()["id"], bytes(2**20)
    for body in (mib * 8 + b"x", iter([mib] * 9)):
        assert problem(http.put_chunk(upload_id, 0, body)) == (413, "body_too_large")
    assert http.put_chunk(upload_id, 0, mib * 8).json()["received"] == 8 * 2**20
    assert http.put_chunk(upload_id, 8 * 2**20, iter([mib])).json()["received"] == 9 * 2**20


def test_the_attempt_limit_holds_when_uploads_finish_together(school, http):
    task = school.set_task(attempt_limit=2)
    unfinished = [http.send_file(task, FILE) for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(lambda upload_id: http.finish(upload_id, FILE), unfinished))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 409, 409, 409]
    assert problem(http.declare(task, 1)) == (409, "no_attempts_left")
    assert school.classmate.http.declare(task, 1).status_code == 201


def test_one_upload_finished_twice_at_once_is_one_attempt(school, http):
    upload_id = http.send_file(school.set_task(attempt_limit=1), FILE)
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: http.finish(upload_id, FILE), range(4)))
    assert len({answer.json()["id"] for answer in answers}) == 1


def test_the_stalest_unfinished_upload_makes_room(school, http, begun):
    for _ in range(MAX_UNFINISHED):
        http.declare(school.task, 1)
    assert http.get("uploads/").json()["count"] == MAX_UNFINISHED
    assert http.get(f"uploads/{begun}/").status_code == 404


def test_the_sweep_takes_abandoned_chunks_but_never_a_recordings_only_copy(school, http, begun):
    handed_in = http.send_file(school.task, FILE)
    http.finish(handed_in, FILE)
    with school.scope():
        Upload.objects.update(expires_at=timezone.now() - timedelta(hours=1))
    active = http.send_file(school.task, FILE)
    sweep_uploads()
    assert {key.split("/")[3] for key in school.stored_keys()} == {handed_in, active}
