"""Builds the model archives and the command that serves them.

TorchServe is no longer maintained, so it listens on loopback only, wants a token, and can load
nothing but these archives.
"""

import atexit
import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from importlib.metadata import distribution, version
from pathlib import Path

from model_archiver import ModelArchiver, ModelArchiverConfig

from oracy_inference import ONE_THREAD_EACH
from oracy_inference.client import RESPONSE_TIMEOUT_SECONDS

_HERE = Path(__file__).parent
_LARGEST_MESSAGE_BYTES = 256 * 2**20
_TEN_YEARS_IN_MINUTES = 10 * 365 * 24 * 60
# The workers' sockets are made in the temporary folder, and a socket's path ends at 107 bytes.
_LONGEST_SOCKET_FOLDER = 85


@dataclass(frozen=True)
class ServingPorts:
    """TorchServe opens all of these, though Oracy calls only the first."""

    inference: int
    management: int
    metrics: int
    grpc_inference: int
    grpc_management: int


@dataclass(frozen=True)
class Launch:
    command: list[str]
    environment: dict[str, str]  # on top of the caller's own
    folder: Path  # to run in
    key_file: Path


def prepare_torchserve(java: Path, folder: Path, ports: ServingPorts, workers: int) -> Launch:
    """Lay out `folder` afresh, for `workers` perception processes."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700, parents=True)
    (folder / "archives").mkdir()
    workers_by_endpoint = {"perception": workers, "scoring": 1, "emotion": 1, "transitions": 1}
    for endpoint in workers_by_endpoint:
        _write_archive(endpoint, folder / "archives")
    properties = _properties(ports, workers_by_endpoint)
    (folder / "config.properties").write_text(
        "".join(f"{key}={value}\n" for key, value in properties.items())
    )
    shutil.copy(_HERE / "log4j2.xml", folder)
    site_packages = Path(str(distribution("torchserve").locate_file("")))
    # Java itself, because stopping the `torchserve` script leaves its Java child running.
    command = [
        str(java),
        *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms32m"),
        f"-Dmodel_server_home={site_packages}",
        f"-Djava.io.tmpdir={_socket_folder(folder)}",
        "-Dlog4j.configurationFile=log4j2.xml",
        *("-cp", str(site_packages / "ts" / "frontend" / "*"), "org.pytorch.serve.ModelServer"),
        *("--python", sys.executable, "-f", "config.properties", "-s", "archives", "-ncs"),
    ]
    return Launch(command, dict(ONE_THREAD_EACH), folder, folder / "key_file.json")


def _write_archive(endpoint: str, store: Path) -> None:
    ModelArchiver.generate_model_archive(
        ModelArchiverConfig(
            model_name=endpoint,
            handler=str(_HERE / f"{endpoint}_handler.py"),
            version=version("oracy"),
            export_path=str(store),
        )
    )


def _properties(ports: ServingPorts, workers_by_endpoint: dict[str, int]) -> dict[str, object]:
    models = {
        endpoint: {
            version("oracy"): {
                "defaultVersion": True,
                "marName": f"{endpoint}.mar",
                "minWorkers": workers,
                "maxWorkers": workers,
                "responseTimeout": RESPONSE_TIMEOUT_SECONDS,
            }
        }
        for endpoint, workers in workers_by_endpoint.items()
    }
    return {
        "inference_address": f"http://127.0.0.1:{ports.inference}",
        "management_address": f"http://127.0.0.1:{ports.management}",
        "metrics_address": f"http://127.0.0.1:{ports.metrics}",
        "grpc_inference_address": "127.0.0.1",
        "grpc_inference_port": ports.grpc_inference,
        "grpc_management_address": "127.0.0.1",
        "grpc_management_port": ports.grpc_management,
        "allowed_urls": "nothing",
        "token_expiration_min": _TEN_YEARS_IN_MINUTES,
        "max_request_size": _LARGEST_MESSAGE_BYTES,
        "max_response_size": _LARGEST_MESSAGE_BYTES,
        "disable_system_metrics": "true",
        "load_models": ",".join(f"{endpoint}.mar" for endpoint in workers_by_endpoint),
        "models": json.dumps(models),
    }


def _socket_folder(folder: Path) -> Path:
    inside = folder / "tmp"
    if len(bytes(inside)) <= _LONGEST_SOCKET_FOLDER:
        inside.mkdir()
        return inside
    outside = Path(tempfile.mkdtemp(prefix="oracy-", dir="/tmp"))
    atexit.register(shutil.rmtree, outside, ignore_errors=True)
    return outside
