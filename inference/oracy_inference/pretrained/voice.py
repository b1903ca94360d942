"""A synthetic voice, for Piper."""

from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained

VOICE_FILE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


def _download_voice(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    for name in (VOICE_FILE, f"{VOICE_FILE}.json"):
        hf_hub_download(
            "rhasspy/piper-voices",
            name,
            revision="787e2bde51f316fdd6727dbe37b765f37c766413",
            local_dir=folder,
        )


VOICE = Pretrained("synthetic voice", "piper-ljspeech-medium", _download_voice)
