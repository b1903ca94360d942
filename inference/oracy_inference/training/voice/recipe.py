"""`oracy train voice`."""

from pathlib import Path

from oracy_inference.emotion.networks.files import save_weights
from oracy_inference.training.voice.corpora import read_spoken
from oracy_inference.training.voice.head import Examples, Strangers
from oracy_inference.training.voice.takes import Setting, Take, make_takes
from oracy_inference.weights import VOICE_FILE

FITTED_ON = (Setting.AS_RECORDED, Setting.AUGMENTED, Setting.RUN_TOGETHER)


def train(data: Path, out: Path, seed: int) -> None:
    strangers = Strangers.fit(Examples.of(training_takes(data, seed)), seed)
    save_weights(strangers.final_network(seed), out / VOICE_FILE)


def training_takes(data: Path, seed: int) -> list[Take]:
    clips = read_spoken(data, "train")
    return [take for setting in FITTED_ON for take in make_takes(clips, setting, seed)]
