"""all-MiniLM-L6-v2, in a conversion to ONNX with 8-bit weights."""

from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained

NETWORK_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"


def _download_embeddings(folder: Path) -> None:
    from huggingface_hub import snapshot_download

    snapshot_download(
        "Xenova/all-MiniLM-L6-v2",
        revision="751bff37182d3f1213fa05d7196b954e230abad9",
        allow_patterns=[NETWORK_FILE, TOKENIZER_FILE],
        local_dir=folder,
    )


EMBEDDINGS = Pretrained("sentence embeddings", "all-minilm-l6-v2-int8", _download_embeddings)
