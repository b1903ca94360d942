"""The policy as the workers keep it, with the real models behind TorchServe."""

import pytest

from oracy_backend import storage
from oracy_backend.feelings.models import StoredCues, StoredEstimate
from oracy_backend.schools.models import School
from oracy_backend.speaking.models import Recording
from oracy_inference.client import InferenceClient, InferenceFailedError, InferenceUnavailableError
from oracy_inference.feedback.estimate import TURNED_OFF, WENT_WRONG
from oracy_inference.schema.codec import decode
from oracy_inference.schema.tracks import SegmentTracks, gather_tracks
from tests.workers.rounds import read, run_all

pytestmark = pytest.mark.usefixtures("torchserve")


@pytest.fixture
def calls(monkeypatch):
    """Notes each request to TorchServe, and first runs `before[endpoint]` on it."""
    predict = InferenceClient._predict

    class Calls(list):
        before = {}

        def to(self, endpoint):
            return [request for name, request in self if name == endpoint]

    def noting(client, endpoint, request):
        if not isinstance(request, list | tuple):  # as those for stills are
            calls.append((endpoint, request))
            calls.before.get(endpoint, id)(request)
        return predict(client, endpoint, request)

    calls = Calls()
    monkeypatch.setattr(InferenceClient, "_predict", noting)
    return calls


def turn(school, *methods):
    for method in methods:
        school.admin.http.request(method, "school/emotion/").raise_for_status()


def analyse(school, clip):
    recording = school.learner.http.hand_in(school.task, clip)
    run_all()
    return school.learner.http.get(read(school, recording)["report_url"]).json()


def reason(report):
    return report["speakers"][0]["not_measured"]["emotion"]


def kept(school):
    with school.scope():
        return StoredCues.objects.count(), StoredEstimate.objects.count()


def test_cues_reach_only_the_estimate_and_a_baseline_goes_with_its_recording(school, clip, calls):
    turn(school, "PUT")
    assert "emotion" in analyse(school, clip)["models"]
    assert kept(school) == (0, 1)
    keys = [key for key in school.stored_keys() if "/tracks/" in key]
    stored = gather_tracks(None, (decode(storage.get_bytes(key), SegmentTracks) for key in keys))
    seen = [stored, *(calls.to(endpoint)[0].tracks for endpoint in ("scoring", "emotion"))]
    assert [tracks.sound[0].cues is not None for tracks in seen] == [False, False, True]

    analyse(school, clip)
    with school.scope():
        Recording.objects.all().delete()
    analyse(school, clip)
    assert [len(request.earlier) for request in calls.to("emotion")] == [0, 1, 0]


def test_the_worker_checks_the_country_too(school, clip, calls):
    School.objects.filter(id=school.row.id).update(emotion_chosen=True, country="FR")
    assert reason(analyse(school, clip)) == TURNED_OFF
    assert {request.with_cues for request in calls.to("perception")} == {False}
    assert not calls.to("emotion")


@pytest.mark.parametrize(
    ("endpoint", "methods", "later"),
    [("perception", ["DELETE"], "scoring"), ("emotion", ["DELETE", "PUT"], "transitions")],
)
def test_turning_it_off_during_a_call_leaves_nothing(school, clip, calls, endpoint, methods, later):
    turn(school, "PUT")
    left = []
    calls.before[endpoint] = lambda _: turn(school, *methods)
    calls.before[later] = lambda _: left.append(kept(school))
    assert reason(analyse(school, clip)) == TURNED_OFF
    assert left == [kept(school)] == [(0, 0)]


def test_turning_it_on_part_way_gives_no_half_estimate(school, clip, calls):
    calls.before["perception"] = lambda _: turn(school, "PUT")
    assert reason(analyse(school, clip)) == TURNED_OFF
    assert {request.with_cues for request in calls.to("perception")} == {False, True}
    assert (calls.to("emotion"), kept(school)) == ([], (0, 0))


@pytest.mark.parametrize("endpoint", ["perception", "transitions"])
def test_a_failing_model_costs_only_the_estimate(school, clip, calls, endpoint):
    def fail(request):
        if getattr(request, "with_cues", True):
            raise InferenceFailedError

    turn(school, "PUT")
    calls.before[endpoint] = fail
    assert reason(analyse(school, clip)) == WENT_WRONG


def test_torchserve_stopping_during_an_estimate_is_waited_out(school, clip, calls):
    def stop(_):
        calls.before.clear()
        raise InferenceUnavailableError

    turn(school, "PUT")
    calls.before["emotion"] = stop
    assert "emotion" in analyse(school, clip)["models"]
    assert len(calls.to("emotion")) == 2
