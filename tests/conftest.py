"""Real services for the tests, started by the code that `oracy up` uses."""

import os
from pathlib import Path

import pytest

from oracy_cli.stack.home import Home
from oracy_cli.stack.infrastructure import start_infrastructure
from oracy_cli.stack.ports import free_ports
from oracy_cli.stack.programs import MINIO, POSTGRESQL, VALKEY
from oracy_cli.stack.supervisor import Supervisor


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
