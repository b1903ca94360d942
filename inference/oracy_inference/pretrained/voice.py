"""Synthetic voices, for Piper."""

from functools import partial
from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained


def _download_voice(speaker: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    for suffix in ("onnx", "onnx.json"):
        hf_hub_download(
            "rhasspy/piper-voices",
            f"en/en_US/{speaker}/medium/en_US-{speaker}-medium.{suffix}",
            revision="787e2bde51f316fdd6727dbe37b765f37c766413",
            local_dir=folder,
        )


# The sample's voice mumbles a word on its own, and this one does not.
WORD_VOICE = Pretrained(
    "voice for words to practise", "piper-john-medium", partial(_download_voice, "john")
)
SAMPLE_VOICE = Pretrained(
    "sample voice", "piper-ljspeech-medium", partial(_download_voice, "ljspeech")
)
