"""`oracy train emotion` on sample videos, whose made-up states follow the voice's speed."""

import csv
import json

import cv2
import pytest
from click.testing import CliRunner
from safetensors.numpy import load_file
from skimage import data

from oracy_cli.main import main
from oracy_cli.sample_clip import FRAMES_PER_SECOND, VOICE_RATE, Line, speak, write_clip
from oracy_inference.emotion.networks.fusion import FusionNetwork
from oracy_inference.weights import FACE_FILE, POSE_FILE, SETTING, SHIPPED, VOICE_FILE
from tests.cli.launch import run_oracy

COLUMNS = ("File", " speaker", "state", "Start", "End ", "split")
TEXT = "In the morning we swim in the lake, and then we eat lunch under the trees."
LOUDNESS = {"train": 1.0, "dev": 0.5}
SLOWNESS = {"nervousness": 0.75, "fatigue": 1.7}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, portrait = tmp_path_factory.mktemp("states"), cv2.resize(data.astronaut(), (384, 384))
    for split, loudness in LOUDNESS.items():
        for state, slowness in SLOWNESS.items():
            sound = loudness * speak([Line(TEXT, slowness=slowness)])
            frames = [portrait] * (FRAMES_PER_SECOND * len(sound) // VOICE_RATE)
            write_clip(folder / f"{split} {state}.mp4", frames, sound)
    return folder


def label(folder, rows):
    with (folder / "labels.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])


def test_the_whole_model_is_fitted_and_the_setting_serves_it(folder, tmp_path, monkeypatch):
    rows = [
        (f"{split} {state}.mp4", f"sample-{split}", f"{state.title()} ", 1, "", split.title())
        for split in LOUDNESS
        for state in SLOWNESS
    ]
    label(folder, rows)
    out = tmp_path / "weights"
    trained = run_oracy(tmp_path, "train", "emotion", "--data", folder, "--out", out)
    assert trained.returncode == 0, trained.stdout
    for name in FACE_FILE, VOICE_FILE, POSE_FILE:
        own, shipped = load_file(out / name), load_file(SHIPPED / name)
        assert (own["head.bias"] != shipped["head.bias"]).any(), name

    command = "evaluate", "emotion", "--data", folder, "--json"
    printed = run_oracy(tmp_path, *command, ORACY_WEIGHTS=str(out)).stdout
    recall = json.loads(printed[printed.index("{") :])["recall"]
    assert min(recall["nervousness"], recall["fatigue"]) > 0.6

    monkeypatch.setenv(SETTING, str(out))
    assert list(FusionNetwork.load().layout.widths) == ["face", "voice", "pose"]  # no pulse seen


@pytest.mark.parametrize(
    ("stretches", "message"),
    [
        ([("happy", "", "")], "Use one of: neutral, confidence, nervousness, focus, fatigue."),
        ([("focus", "0:02", "")], "which is not a number"),
        ([("focus", 90, 95)], "which is not a part of its"),
        ([("focus", "nan", "")], "which is not a part of its"),
        ([("focus", 0, 3), ("fatigue", 2, 4)], "two states for the stretch that starts at 2 s"),
        ([("focus", 0, 2, 5)], "Row 2 of"),
        ([("focus", "", "")], "at least two states"),
    ],
)
def test_bad_labels_are_named_before_the_work_starts(folder, tmp_path, stretches, message):
    label(folder, [("train fatigue.mp4", "sample", *each, "train") for each in stretches])
    result = CliRunner().invoke(main, ["train", "emotion", "--data", folder, "--out", tmp_path])
    assert (result.exit_code, message in result.stderr) == (1, True), result.output
    assert not list(tmp_path.iterdir())
