import pytest
from django.test import override_settings

from tests.backend.fixtures import *  # noqa: F403
from tests.inference.clips import write_clip


@pytest.fixture
def torchserve(inference_environment, services):
    with override_settings(
        INFERENCE_URL=inference_environment["ORACY_INFERENCE_URL"],
        INFERENCE_KEY_FILE=inference_environment["ORACY_INFERENCE_KEY_FILE"],
    ):
        yield


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("clip") / "clip.mp4").read_bytes()
