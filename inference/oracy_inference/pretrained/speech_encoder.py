"""The encoder of Whisper small, with its inner layers laid open, for ONNX Runtime."""

from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained
from oracy_inference.pretrained.recogniser import REVISIONS

ENCODER_FILE = "encoder.onnx"


def _download(folder: Path) -> None:
    from oracy_inference.pretrained.open_encoder import convert_encoder

    convert_encoder("openai/whisper-small", REVISIONS["small"], folder / ENCODER_FILE)


SPEECH_ENCODER = Pretrained("speech encoder", "whisper-small-encoder-int8", _download)
