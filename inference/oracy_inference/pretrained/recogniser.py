"""Whisper, for CTranslate2."""

import tempfile
from functools import partial
from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained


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


# The multilingual Whisper, because the English-only one cannot tell which language is spoken.
RECOGNISER = Pretrained(
    "speech recogniser",
    "whisper-base-int8",
    partial(convert_whisper, "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb"),
)
