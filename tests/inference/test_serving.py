from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import httpx
import msgspec
import pytest

from oracy_cli.stack.ports import free_ports
from oracy_inference.client import (
    InferenceClient,
    InferenceFailedError,
    InferenceUnavailableError,
    read_token,
)
from oracy_inference.feedback.estimate import make_estimate, with_estimate, with_moments
from oracy_inference.feedback.report import write_report
from oracy_inference.feedback.stills import StillMaker
from oracy_inference.media.cutting import cut
from oracy_inference.media.probe import probe
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.codec import encode
from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.schema.report import Report
from oracy_inference.schema.tracks import gather_tracks
from tests.cli.launch import TOPIC


@pytest.fixture
def url(inference_environment):
    return inference_environment["ORACY_INFERENCE_URL"]


@pytest.fixture
def client(url, inference_environment):
    return InferenceClient(url, read_token(Path(inference_environment["ORACY_INFERENCE_KEY_FILE"])))


def test_torchserve_gives_the_same_report_as_the_command(client, sample_clip, emotion_reports):
    info = probe(sample_clip)
    segments = map(encode, cut(sample_clip, info))
    tracks = gather_tracks(info, (client.perceive(each, with_cues=True) for each in segments))
    brief = Brief(topic=TOPIC, target_words=("Lake", "volcano"))
    direct = msgspec.json.decode((emotion_reports / "sample.json").read_bytes(), type=Report)
    assert direct.speakers[0].words
    assert direct.speakers[0].states
    report = write_report(tracks, client.score(tracks.without_cues(), brief), brief)
    estimate, _ = make_estimate(client, EmotionRequest(tracks))
    with ThreadPoolExecutor(1) as pool:
        report, estimate = StillMaker(client, lambda: nullcontext(sample_clip), pool).add_stills(
            EmotionRequest(tracks), report, with_moments(estimate, report)
        )
    assert all(moment.still for moment in direct.speakers[0].feedback)
    assert msgspec.to_builtins(with_estimate(report, estimate)) == msgspec.to_builtins(direct)


def test_a_failing_model_is_not_mistaken_for_a_busy_one(client):
    with pytest.raises(InferenceFailedError, match="422"):
        client.perceive(encode("not a segment"))
    client.check()


def test_torchserve_wants_its_token(url):
    assert httpx.post(f"{url}/predictions/perception", trust_env=False).status_code == 400
    with pytest.raises(InferenceUnavailableError):
        InferenceClient(url, "stale").check()


def test_a_server_that_is_not_up_yet_can_be_tried_later(tmp_path):
    with pytest.raises(InferenceUnavailableError):
        read_token(tmp_path / "key_file.json")
    with pytest.raises(InferenceUnavailableError):
        InferenceClient("http://127.0.0.1:{}".format(*free_ports(1)), "token").check()
