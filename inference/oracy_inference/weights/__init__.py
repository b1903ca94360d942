"""The networks that Oracy fits itself. `docs/models.md` has a card for each."""

import hashlib
import os
from functools import cache
from pathlib import Path

SETTING = "ORACY_WEIGHTS"
SHIPPED = Path(__file__).parent
LISTENER_FILE, JUDGE_FILE = "speech-listener.onnx", "speech-judge.onnx"


class WeightsSettingError(Exception):
    """The setting names no weights."""


def own_weights() -> Path | None:
    """The folder, written by `oracy train`, whose networks replace the shipped ones."""
    if not (value := os.environ.get(SETTING, "").strip()):
        return None
    folder = Path(value).expanduser().absolute()
    if not any((folder / shipped.name).is_file() for shipped in SHIPPED.glob("*.onnx")):
        raise WeightsSettingError(
            f"{SETTING} is {value!r}, which holds no weights. "
            "Set it to a folder that `oracy train` wrote, or unset it."
        )
    return folder


def weights_file(name: str) -> Path:
    own = own_weights()
    return (own if own and (own / name).is_file() else SHIPPED) / name


@cache
def weights_version(*names: str) -> str:
    return hashlib.sha256(b"".join(weights_file(n).read_bytes() for n in names)).hexdigest()[:8]
