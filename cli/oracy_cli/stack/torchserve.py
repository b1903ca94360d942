"""The embedded TorchServe."""

import os
import signal
from functools import partial

import psutil

from oracy_cli.stack import probes
from oracy_cli.stack.errors import StackError
from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import LOOPBACK, free_ports
from oracy_cli.stack.programs import JAVA
from oracy_cli.stack.service import Process, Service
from oracy_cli.stack.settings import plain_environment
from oracy_inference.serving.launch import ServingPorts, prepare_torchserve

_MOST_WORKERS = 8
_MEMORY_PER_WORKER = 2 * 2**30


def worker_count() -> int:
    """How many segments are analysed at once: one for each core that memory allows."""
    if chosen := os.environ.get("ORACY_INFERENCE_WORKERS"):
        if not chosen.isdecimal() or int(chosen) < 1:
            raise StackError(
                f"ORACY_INFERENCE_WORKERS is {chosen!r}.", "Set it to a whole number, 1 or more."
            )
        return int(chosen)
    affordable = psutil.virtual_memory().total // _MEMORY_PER_WORKER
    return max(1, min(len(os.sched_getaffinity(0)), affordable, _MOST_WORKERS))


def service(home: Home) -> tuple[Service, dict[str, str]]:
    """The service, and the settings by which others reach it."""
    ports = ServingPorts(*free_ports(5))
    launch = prepare_torchserve(JAVA.executable, home.folder("torchserve"), ports, worker_count())
    url = f"http://{LOOPBACK}:{ports.inference}"
    # In any other locale, Java cannot open a path that has an accent in it.
    environment = plain_environment() | launch.environment | {"LC_ALL": "C.UTF-8"}
    # It has nothing to save, and a polite stop takes it seconds.
    process = Process(
        launch.command, str(launch.folder), environment, stop_signal=signal.SIGKILL.value
    )
    probe = partial(probes.inference, url, launch.key_file)
    settings = {"ORACY_INFERENCE_URL": url, "ORACY_INFERENCE_KEY_FILE": str(launch.key_file)}
    return Service("torchserve", "TorchServe", process, probe), settings
