"""Sets up the peer script, which needs an older NumPy than Oracy does."""

import subprocess
import venv
from functools import partial
from importlib.metadata import version
from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained
from oracy_inference.pretrained.recogniser import convert_whisper


def _install(folder: Path) -> None:
    venv.create(folder, with_pip=True, symlinks=True)
    same_as_ours = [f"{name}=={version(name)}" for name in ("faster-whisper", "ctranslate2", "av")]
    pip = [str(folder / "bin" / "python"), "-m", "pip"]
    subprocess.run([*pip, "install", "--quiet", "mediapipe==0.10.21", *same_as_ours], check=True)


_ENVIRONMENT = Pretrained("peer's environment", "peer-environment", _install)
_WHISPER = Pretrained(
    "peer's recogniser",
    "whisper-base.en-int8",
    partial(convert_whisper, "openai/whisper-base.en", "911407f4214e0e1d82085af863093ec0b66f9cd6"),
)


def peer_command(clip: Path) -> list[str | Path]:
    python = _ENVIRONMENT.fetch() / "bin" / "python"
    return [python, "-P", Path(__file__).with_name("peer_script.py"), clip, _WHISPER.fetch()]
