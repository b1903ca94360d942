"""MediaPipe's networks for the face, body and hands."""

import hashlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from oracy_inference.pretrained.cache import Pretrained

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


LANDMARKS = Pretrained("landmark networks", "mediapipe-0.10.21", _download_landmark_networks)
