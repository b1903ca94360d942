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
from oracy_inference.feedback.report import write_report
from oracy_inference.media.cutting import cut
from oracy_inference.media.probe import probe
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.codec import decode, encode
from oracy_inference.schema.report import Report
from oracy_inference.schema.tracks import SegmentTracks, gather_tracks
from tests.cli.launch import run_oracy


@pytest.fixture
def url(inference_environment):
    return inference_environment["ORACY_INFERENCE_URL"]


@pytest.fixture
def client(url, inference_environment):
    return InferenceClient(url, read_token(Path(inference_environment["ORACY_INFERENCE_KEY_FILE"])))


def test_torchserve_gives_the_same_report_as_the_command(client, sample_clip, tmp_path):
    info = probe(sample_clip)
    served = (client.perceive(encode(segment)) for segment in cut(sample_clip, info))
    tracks = gather_tracks(info, (decode(answer, SegmentTracks) for answer in served))
    run_oracy(tmp_path / "home", "analyze", sample_clip, "--out", tmp_path)
    direct = msgspec.json.decode((tmp_path / "sample.json").read_bytes(), type=Report)
    assert direct.speakers[0].words
    assert write_report(tracks, client.score(tracks, Brief()), Brief()) == direct


def test_a_failing_model_is_not_mistaken_for_a_busy_one(client):
    with pytest.raises(InferenceFailedError, match="422"):
        client.perceive(b"not a segment")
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
