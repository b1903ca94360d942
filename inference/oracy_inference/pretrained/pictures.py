"""The picture networks that `oracy train face` starts from. Serving needs neither."""

from functools import partial
from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained

WEIGHTS_FILE = "model.safetensors"


def _download(repository: str, revision: str, folder: Path) -> None:
    from huggingface_hub import snapshot_download

    files = [WEIGHTS_FILE, "config.json"]
    snapshot_download(repository, revision=revision, allow_patterns=files, local_dir=folder)


RESNET = Pretrained(
    "face network's trunk",
    "resnet18-a1-in1k",
    partial(_download, "timm/resnet18.a1_in1k", "491b427b45c94c7fb0e78b5474cc919aff584bbf"),
)
DINO = Pretrained(
    "face network's teacher",
    "dinov2-small",
    partial(_download, "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056"),
)
