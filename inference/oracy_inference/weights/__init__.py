"""The networks that Oracy fits itself. `docs/models.md` has a card for each."""

import hashlib
import os
from functools import cache
from pathlib import Path

from safetensors import SafetensorError, safe_open

from oracy_inference.settings import SettingError, path_setting

SETTING = "ORACY_WEIGHTS"
SHIPPED = Path(__file__).parent
LISTENER_FILE, JUDGE_FILE = "speech-listener.onnx", "speech-judge.onnx"
FACE_FILE, VOICE_FILE = "emotion-face.safetensors", "emotion-voice.safetensors"
POSE_FILE, FUSION_FILE = "emotion-pose.safetensors", "emotion-fusion.safetensors"
EMOTION_FILES = FACE_FILE, VOICE_FILE, POSE_FILE, FUSION_FILE


class WeightsSettingError(SettingError):
    def __init__(self, reason: str) -> None:
        fix = "Set it to a folder that `oracy train` wrote, or unset it."
        super().__init__(SETTING, reason, fix)


def own_weights() -> Path | None:
    """The folder, written by `oracy train`, whose networks replace the shipped ones."""
    if not (value := path_setting(SETTING)):
        return None
    folder = Path(value)
    shipped = [*SHIPPED.glob("*.onnx"), *SHIPPED.glob("*.safetensors")]
    if not any(os.access(folder / file.name, os.R_OK) for file in shipped):
        raise WeightsSettingError("which holds no weights")
    for file in folder.glob("emotion-*.safetensors"):  # these load late, so starting tests none
        try:
            safe_open(file, "numpy")
        except (OSError, SafetensorError) as error:
            raise WeightsSettingError(f"where {file.name} is damaged or unreadable") from error
    return folder


def weights_file(name: str) -> Path:
    own = own_weights()
    return (own if own and (own / name).is_file() else SHIPPED) / name


@cache
def weights_version(*names: str) -> str:
    return hashlib.sha256(b"".join(weights_file(n).read_bytes() for n in names)).hexdigest()[:8]
