"""Stills in the report step, with the real models behind TorchServe."""

import pytest

from benchmarks.stills import moment_at
from oracy_backend.reports.selectors import current_report
from oracy_backend.speaking.models import Recording
from oracy_inference.client import InferenceClient, InferenceFailedError, InferenceUnavailableError
from oracy_inference.training.footage import Coding, write_frames
from tests.inference.test_picture_perception import room, stand
from tests.workers.rounds import read, run_all

pytestmark = pytest.mark.usefixtures("torchserve")


@pytest.fixture(scope="module")
def portrait(tmp_path_factory):
    path = tmp_path_factory.mktemp("portrait") / "a.mp4"
    write_frames(path, [stand(room())] * 16, Coding(rate=2))
    return path.read_bytes()


def feedback_on(school, clip):
    recording = school.learner.http.hand_in(school.task, clip)
    run_all()
    report = school.learner.http.get(read(school, recording)["report_url"]).json()
    return report["speakers"][0]["feedback"]


def test_a_map_is_kept_only_with_the_estimate(school, portrait, monkeypatch):
    def on_a_state(estimate, *_):
        estimate.feedback = [moment_at(6, 8, state=estimate.states[0].state)]
        return estimate

    monkeypatch.setattr("oracy_workers.steps.report.with_moments", on_a_state)
    school.admin.http.put("school/emotion/").raise_for_status()
    *observed, inferred = feedback_on(school, portrait)
    assert inferred["still"]["attribution"]["face"]
    assert {moment["still"]["attribution"] for moment in observed} == {None}
    school.admin.http.delete("school/emotion/").raise_for_status()
    with school.scope():
        kept = current_report(Recording.objects.get()).speakers[0].feedback
    assert {moment.still.attribution for moment in kept} == {None}


@pytest.mark.parametrize("error", [InferenceFailedError, InferenceUnavailableError])
def test_a_fault_costs_only_the_stills_but_an_outage_is_waited_out(
    school, clip, monkeypatch, caplog, error
):
    draw = InferenceClient.draw_stills

    def fail_once(*_):
        monkeypatch.setattr(InferenceClient, "draw_stills", draw)
        raise error

    monkeypatch.setattr(InferenceClient, "draw_stills", fail_once)
    failed = error is InferenceFailedError
    assert {moment["still"] is None for moment in feedback_on(school, clip)} == {failed}
    assert ("stills could not be made" in caplog.text) == failed
