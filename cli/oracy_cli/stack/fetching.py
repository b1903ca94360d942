"""Fetches missing programs and models.

It does so in a process of its own, which can be stopped at any moment and takes with it the
memory that converting a model needs.
"""

import os
import signal
import sys
from collections.abc import Callable, Container

from oracy_cli.stack.errors import StackError
from oracy_cli.stack.programs import JAVA, MINIO, POSTGRESQL, VALKEY
from oracy_cli.stack.service import Process, python_command
from oracy_cli.stack.settings import plain_environment
from oracy_cli.stack.supervisor import Supervisor
from oracy_inference.locations import cache_folder
from oracy_inference.pretrained.cache import FetchError, Pretrained
from oracy_inference.pretrained.catalogue import serving_models
from oracy_inference.pretrained.voice import SAMPLE_VOICE

# A conda package has room for 255 bytes of the path that it is installed under.
_LONGEST_CACHE_PATH = 220
_REPLACED_BY: dict[str, Pretrained] = {
    "ORACY_DATABASE_URL": POSTGRESQL,
    "ORACY_REDIS_URL": VALKEY,
    "ORACY_S3_URL": MINIO,
}


def needed_downloads(given: Container[str], demo: bool) -> list[Pretrained]:
    needed = [program for name, program in _REPLACED_BY.items() if name not in given]
    if "ORACY_INFERENCE_URL" not in given:
        needed += [JAVA, *serving_models()]
    return [*needed, SAMPLE_VOICE] if demo else needed


def was_interrupted(download: Pretrained) -> bool:
    return download.unfinished_folder.exists()


def fetch_missing(
    supervisor: Supervisor, needed: list[Pretrained], say: Callable[[str], None]
) -> None:
    missing = [each for each in needed if not each.is_fetched]
    if not missing:
        return
    if len(bytes(cache_folder().resolve())) > _LONGEST_CACHE_PATH:
        raise StackError(
            f"Programs cannot be installed under a path of over {_LONGEST_CACHE_PATH} characters.",
            "Set ORACY_CACHE to a shorter one.",
        )
    say(f"  Downloading programs and models into {cache_folder()}. This happens once.")
    process = Process(
        command=python_command(__name__, *(each.version for each in missing)),
        folder="/",
        environment=plain_environment(),
        stop_signal=signal.SIGINT.value,
        grace_seconds=1,
    )
    try:
        status = supervisor.run_on_terminal(process)
    except KeyboardInterrupt:
        say("\nThe download was interrupted. The next start will fetch what is missing.")
        raise
    if status != 0:
        raise StackError(
            "The download did not finish.", "What is complete has been kept for the next start."
        )


def _fetch(versions: list[str]) -> None:
    downloads = [each for each in needed_downloads({}, demo=True) if each.version in versions]
    for number, each in enumerate(downloads, start=1):
        notes = ", again: its last download did not finish" if was_interrupted(each) else ""
        if not each.folder.resolve().is_relative_to(cache_folder().resolve()):
            notes += f", into {each.folder.parent}: it cannot run as root, or reach ORACY_CACHE"
        print(f"  [{number}/{len(downloads)}] The {each.name}{notes}", flush=True)
        each.fetch()


if __name__ == "__main__":
    os.umask(0o022)  # nothing here is secret, and PostgreSQL's user must read its programs
    try:
        _fetch(sys.argv[1:])
    except FetchError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error}\nSet ORACY_CACHE to a folder that you can write to.")
    except KeyboardInterrupt:
        os._exit(1)  # without waiting for the download threads
