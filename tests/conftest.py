"""Real services for the tests, started by the code that `oracy up` uses."""

import os
from pathlib import Path

import pytest

from oracy_inference import ONE_THREAD_EACH

os.environ.update(ONE_THREAD_EACH)  # before NumPy loads: on a busy machine, more threads crawl

from oracy_cli.stack import torchserve
from oracy_cli.stack.home import Home
from oracy_cli.stack.infrastructure import start_infrastructure
from oracy_cli.stack.ports import free_ports
from oracy_cli.stack.programs import JAVA, MINIO, POSTGRESQL, VALKEY
from oracy_cli.stack.supervisor import Supervisor
from oracy_inference.pretrained.catalogue import serving_models
from tests.cli.launch import BRIEF, Up, run_oracy

# `make test` runs two processes. Those that share the costly `oracy up` stay together.
WITH_THE_STACK = {"browser", "cli"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        group = "stack" if item.path.parent.name in WITH_THE_STACK else "parts"
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def data_folder():
    if not os.environ.get("ORACY_DATA"):
        pytest.skip("ORACY_DATA does not name a folder of real recordings")
    return Path(os.environ["ORACY_DATA"])


@pytest.fixture(scope="session")
def sample_clip(tmp_path_factory):
    from oracy_cli.sample_clip import write_sample_clip

    path = tmp_path_factory.mktemp("clip") / "sample.mp4"
    write_sample_clip(path)
    return path


@pytest.fixture(scope="session")
def emotion_reports(sample_clip, tmp_path_factory):
    """What `oracy analyze --emotion` writes for the sample clip, and for one of `nobody`."""
    from tests.inference.clips import write_clip

    out = tmp_path_factory.mktemp("emotion")
    files = [sample_clip, write_clip(out / "nobody.mp4")]
    result = run_oracy(out / "home", "analyze", *files, *BRIEF, "--emotion", "--out", out)
    assert (result.returncode, "Traceback" in result.stdout) == (0, False), result.stdout
    return out


@pytest.fixture(scope="session")
def service_environment(tmp_path_factory):
    """The settings of a running PostgreSQL, Valkey and MinIO. Nothing has been migrated."""
    for program in (POSTGRESQL, VALKEY, MINIO):
        program.fetch()
    home = Home(tmp_path_factory.mktemp("services"))
    secrets = home.ensure_secrets()
    with Supervisor(home, print) as supervisor:
        yield start_infrastructure(supervisor, home, secrets, given={}) | {
            "ORACY_SECRET_KEY": secrets.secret_key,
            "ORACY_PUBLIC_URL": "http://127.0.0.1:8000",
            # Nothing answers here: `inference_environment` replaces these two.
            "ORACY_INFERENCE_URL": "http://127.0.0.1:{}".format(*free_ports(1)),
            "ORACY_INFERENCE_KEY_FILE": str(home.path / "key_file.json"),
        }


@pytest.fixture(scope="session")
def inference_environment(service_environment, tmp_path_factory):
    """`service_environment`, with a TorchServe that has answered real predictions."""
    for download in (JAVA, *serving_models()):
        download.fetch()
    home = Home(tmp_path_factory.mktemp("inference"))
    service, settings = torchserve.service(home)
    with Supervisor(home, print) as supervisor:
        supervisor.start(service)
        supervisor.wait_until_ready(service)
        yield service_environment | settings


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """A real `oracy up --demo`, with `.url`, `.home`, `.sign_ins` by role, and `.settings`."""
    with Up(tmp_path_factory.mktemp("stack") / "school home", "--demo") as up:
        up.wait_until_ready()
        yield up
