"""Checks of the machine and of what is on its disk."""

import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import psutil

from oracy_cli.checks.finding import Finding, Level, outcome
from oracy_cli.stack.fetching import needed_downloads, was_interrupted
from oracy_cli.stack.home import Home
from oracy_cli.stack.postgres import unprivileged_account
from oracy_cli.stack.programs import JAVA, POSTGRESQL, Program, check_platform
from oracy_cli.stack.settings import given_settings
from oracy_cli.stack.torchserve import worker_count
from oracy_inference import weights
from oracy_inference.locations import cache_folder
from oracy_inference.pretrained import recogniser
from oracy_inference.pretrained.cache import Pretrained
from oracy_inference.settings import SettingError

_GB = 10**9
_LEAST_MEMORY = 3.5 * _GB  # what a machine sold with 4 GB reports
_LEAST_DISK = 2 * _GB
_DISK_FOR_LARGEST_RECORDING = 16 * _GB  # its chunks, the whole, a working copy and a playable one


def machine_findings(home: Home) -> Iterator[Finding]:
    system = outcome("Platform", check_platform, f"{platform.system()} on {platform.machine()}")
    yield system
    if system.level is Level.PROBLEM:
        return
    yield outcome("Settings", lambda: (given_settings(), worker_count()), "well formed")
    yield _memory()
    try:
        yield from _installation(home)
    except SettingError:
        return  # "Settings" has said why, and what to download depends on it
    except OSError as error:
        fix = "Run Oracy as the user who owns that folder, or set ORACY_HOME and ORACY_CACHE."
        yield Finding(Level.PROBLEM, "Folders", str(error), fix)


def _installation(home: Home) -> Iterator[Finding]:
    needed = needed_downloads([name for name, value in os.environ.items() if value], demo=False)
    yield _folder("Home", "ORACY_HOME", home.path, _DISK_FOR_LARGEST_RECORDING)
    if all(each.is_fetched for each in needed):
        yield Finding(Level.OK, "Cache", str(cache_folder()))
    else:
        yield _folder("Cache", "ORACY_CACHE", cache_folder(), _LEAST_DISK)
    ownership = outcome("Home", home.check_is_ours, "")
    if ownership.level is Level.PROBLEM:
        yield ownership
    elif home.secrets_file.exists():
        yield _secrets(home)
    if POSTGRESQL in needed and os.geteuid() == 0:
        yield outcome("PostgreSQL's user", unprivileged_account, "not root")
    if JAVA in needed:
        yield _recognition()
        yield _emotion_weights()
    yield from map(_download, needed)


def _recognition() -> Finding:
    device, model = next(iter(recogniser.recognisers().items()))
    text = f"{model.version} on the {'GPU' if device == 'cuda' else 'CPU'}"
    if device == "cpu" and recogniser.has_card():
        text += f", because the graphics card needs {recogniser.CUBLAS}"
        fix = "Install cuBLAS for CUDA 12, and put its folder in LD_LIBRARY_PATH."
        return Finding(Level.NOTE, "Speech recognition", text, fix)
    return Finding(Level.OK, "Speech recognition", text)


def _emotion_weights() -> Finding:
    own = {weights.weights_file(name).parent for name in weights.EMOTION_FILES} - {weights.SHIPPED}
    return Finding(Level.OK, "Emotion models", f"from {own.pop()}" if own else "as shipped")


def _memory() -> Finding:
    total = psutil.virtual_memory().total
    if total < _LEAST_MEMORY:
        return Finding(Level.PROBLEM, "Memory", f"{total / _GB:.1f} GB", "Oracy needs 4 GB.")
    return Finding(Level.OK, "Memory", f"{total / _GB:.1f} GB")


def _folder(subject: str, setting: str, path: Path, comfortable: int) -> Finding:
    nearest = next(each for each in (path, *path.parents) if each.exists())
    elsewhere = f"set {setting} to another folder."
    if not nearest.is_dir():
        return Finding(Level.PROBLEM, subject, f"{nearest} is a file", f"Move it, or {elsewhere}")
    if not os.access(nearest, os.W_OK | os.X_OK):
        text = f"you cannot write to {nearest}"
        return Finding(Level.PROBLEM, subject, text, f"Change its permissions, or {elsewhere}")
    free = shutil.disk_usage(nearest).free
    text = f"{path}, with {free / _GB:.1f} GB free"
    if free >= comfortable:
        return Finding(Level.OK, subject, text)
    fix = f"Free some disk space, so that {comfortable // _GB} GB is left, or {elsewhere}"
    return Finding(Level.PROBLEM if free < _LEAST_DISK else Level.NOTE, subject, text, fix)


def _secrets(home: Home) -> Finding:
    if exposed := [path for path in home.private_paths() if path.stat().st_mode & 0o077]:
        names = ", ".join(path.name for path in exposed)
        fix = shlex.join(["chmod", "go=", *map(str, exposed)])
        return Finding(Level.PROBLEM, "Secrets", f"other users may read {names}", fix)
    return outcome("Secrets", home.read_secrets, "only their owner can read them")


def _download(download: Pretrained) -> Finding:
    subject = download.name[0].upper() + download.name[1:]
    if isinstance(download, recogniser.OwnWhisper):
        return Finding(Level.OK, subject, f"in {download.folder}")
    if not download.is_fetched:
        text = "its download did not finish" if was_interrupted(download) else "not downloaded yet"
        return Finding(Level.NOTE, subject, text, "Run `oracy up` with a network connection.")
    try:
        if isinstance(download, Program):
            subprocess.run([download.executable, "--version"], capture_output=True, check=True)
        elif not any(download.folder.iterdir()):
            raise FileNotFoundError("its folder is empty")
    except (OSError, subprocess.CalledProcessError) as error:
        fix = f"Delete {download.folder}, and `oracy up` will fetch it again."
        return Finding(Level.PROBLEM, subject, f"damaged ({error})", fix)
    return Finding(Level.OK, subject, "downloaded")
