"""The ImageNet ResNet-18 that `oracy train face` starts from. Serving does not need it."""

from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained

WEIGHTS_FILE = "model.safetensors"


def _download_resnet(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    revision = "491b427b45c94c7fb0e78b5474cc919aff584bbf"
    hf_hub_download("timm/resnet18.a1_in1k", WEIGHTS_FILE, revision=revision, local_dir=folder)


RESNET = Pretrained("face network's trunk", "resnet18-a1-in1k", _download_resnet)
