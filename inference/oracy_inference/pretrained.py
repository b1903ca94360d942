"""Fetches the pretrained models into the cache. Once there, they need no network."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock

from oracy_inference.locations import cache_folder


class FetchError(Exception):
    """A model could not be downloaded."""


@dataclass(frozen=True)
class Pretrained:
    name: str
    version: str
    download: Callable[[Path], None]

    @property
    def folder(self) -> Path:
        return cache_folder() / "models" / self.version

    @property
    def unfinished_folder(self) -> Path:
        return self.folder.with_name(f"{self.version}.partial")

    @property
    def is_fetched(self) -> bool:
        return self.folder.is_dir()

    def fetch(self) -> Path:
        """The model's folder. It appears whole or not at all, so an interruption does no harm."""
        if self.is_fetched:
            return self.folder
        unfinished = self.unfinished_folder
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder.with_name(f"{self.version}.lock")):
            if not self.is_fetched:
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                try:
                    self.download(unfinished)
                except Exception as error:
                    raise FetchError(
                        f"Could not download the {self.name}: {error}\n"
                        "Check the network connection and run the command again."
                    ) from error
                unfinished.rename(self.folder)
        return self.folder


_MEDIAPIPE_SHA256 = "05dc4a9e593655a79558d05d6227d31018c2537a4bd3362b51e230cf22aecfe3"


def _download_landmark_networks(folder: Path) -> None:
    # Installing this wheel would force numpy<2, and later wheels hold no networks.
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [
                *(sys.executable, "-m", "pip", "download", "mediapipe==0.10.21", "--no-deps"),
                *("--platform=manylinux_2_28_x86_64", "--python-version=3.11", f"--dest={scratch}"),
            ],
            stdout=sys.stderr,
            check=True,
        )
        (wheel,) = Path(scratch).glob("*.whl")
        if hashlib.sha256(wheel.read_bytes()).hexdigest() != _MEDIAPIPE_SHA256:
            raise ValueError(f"{wheel.name} does not match its recorded hash")
        with zipfile.ZipFile(wheel) as archive:
            for member in archive.namelist():
                if member.endswith(".tflite"):
                    (folder / Path(member).name).write_bytes(archive.read(member))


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


SAMPLE_VOICE_FILE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


def _download_sample_voice(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    for name in (SAMPLE_VOICE_FILE, f"{SAMPLE_VOICE_FILE}.json"):
        hf_hub_download(
            "rhasspy/piper-voices",
            name,
            revision="787e2bde51f316fdd6727dbe37b765f37c766413",
            local_dir=folder,
        )


LANDMARKS = Pretrained("landmark networks", "mediapipe-0.10.21", _download_landmark_networks)
# The multilingual Whisper, because the English-only one cannot tell which language is spoken.
RECOGNISER = Pretrained(
    "speech recogniser",
    "whisper-base-int8",
    partial(convert_whisper, "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb"),
)
SAMPLE_VOICE = Pretrained("sample voice", "piper-ljspeech-medium", _download_sample_voice)
SERVING_MODELS = (LANDMARKS, RECOGNISER)
