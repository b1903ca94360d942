"""Whisper, for CTranslate2, and which one `ORACY_RECOGNISER` asks for."""

import ctypes
import os
import tempfile
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained
from oracy_inference.settings import SettingError, path_setting

SETTING = "ORACY_RECOGNISER"
# Multilingual ones only, because the English-only Whispers cannot tell which language is spoken.
REVISIONS = {
    "tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "small": "973afd24965f72e36ca33b3055d56a652f456b4d",
}
CPU_DEFAULT, GPU_DEFAULT = "base", "small"
# CTranslate2 opens this at its first use of a card, whichever CUDA PyTorch brought along.
CUBLAS = "libcublas.so.12"
_FILES = ("model.bin", "config.json", "tokenizer.json")


class RecogniserSettingError(SettingError):
    def __init__(self, reason: str) -> None:
        fix = (
            f"Set it to {', '.join(REVISIONS)}, or a folder that holds a multilingual Whisper "
            "converted for CTranslate2. Or unset it."
        )
        super().__init__(SETTING, reason, fix)


@dataclass(frozen=True)
class OwnWhisper(Pretrained):
    """One that the operator converted, and that is used where it lies."""

    path: Path

    @property
    def folder(self) -> Path:
        return self.path


def convert_whisper(repository: str, revision: str, folder: Path) -> None:
    """Download OpenAI's own weights, and convert them for CTranslate2."""
    from ctranslate2.converters import TransformersConverter
    from huggingface_hub import snapshot_download

    with tempfile.TemporaryDirectory(dir=folder) as original:
        snapshot_download(
            repository,
            revision=revision,
            allow_patterns=["*.json", "*.txt", "*.safetensors"],
            local_dir=original,
        )
        converter = TransformersConverter(original, copy_files=["tokenizer.json"])
        for file in Path(converter.convert(f"{original}/converted", quantization="int8")).iterdir():
            file.rename(folder / file.name)


WHISPERS = {
    size: Pretrained(
        f"speech recogniser (Whisper {size})",
        f"whisper-{size}-int8",
        partial(convert_whisper, f"openai/whisper-{size}", revision),
    )
    for size, revision in REVISIONS.items()
}


def recognisers() -> dict[str, Pretrained]:
    """The model for each device, in the order to try them: a card can be full, or too old."""
    chosen = chosen_recogniser()
    on_cpu = {"cpu": chosen or WHISPERS[CPU_DEFAULT]}
    if has_cublas() and has_card():
        return {"cuda": chosen or WHISPERS[GPU_DEFAULT]} | on_cpu
    return on_cpu


def chosen_recogniser() -> Pretrained | None:
    value = setting()
    return (WHISPERS.get(value) or _own_whisper(Path(value))) if value else None


def setting() -> str:
    """A size, an absolute path, or nothing."""
    size = os.environ.get(SETTING, "").strip().lower()
    return size if size in WHISPERS else path_setting(SETTING)


def has_card() -> bool:
    import ctranslate2

    return bool(ctranslate2.get_cuda_device_count())


def has_cublas() -> bool:
    try:
        ctypes.CDLL(CUBLAS)
    except OSError:
        return False
    return True


@cache
def _own_whisper(folder: Path) -> OwnWhisper:
    """Loads it once, since nothing less shows that the files are whole."""
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's can raise)
        raise RecogniserSettingError("which is neither a size nor a folder")
    if missing := [name for name in _FILES if not os.access(folder / name, os.R_OK)]:
        raise RecogniserSettingError(f"in which {', '.join(missing)} cannot be read")
    from ctranslate2.models import Whisper
    from tokenizers import Tokenizer

    try:
        Tokenizer.from_file(str(folder / "tokenizer.json"))
        is_multilingual = Whisper(str(folder), compute_type="int8", intra_threads=1).is_multilingual
    except Exception as error:  # `tokenizers` raises nothing narrower
        raise RecogniserSettingError(f"which cannot be loaded ({error})") from error
    if not is_multilingual:
        raise RecogniserSettingError("which knows only English, so cannot notice another language")
    name = folder.resolve().name  # reports show it, so not the whole path
    return OwnWhisper(f"speech recogniser ({name})", f"own-{name}", lambda _: None, folder)
