import csv
import json

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.io import wavfile

from oracy_cli.main import main
from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.training.statistics import mean, with_interval
from oracy_inference.weights import JUDGE_FILE, LISTENER_FILE
from tests.cli.launch import run_oracy

TEXTS = ("We swim in the lake.", "My dog likes red apples.", "She can see the moon.")
COLUMNS = "file speaker age sex text fluency prosodic accuracy total word_accuracy split"


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """Sample data: one synthetic voice, with made-up scores that fall as it slows."""
    folder, rows = tmp_path_factory.mktemp("clips"), []
    for number in range(12):
        text, slowness = TEXTS[number % 3], 0.9 + 0.05 * (number % 8) + 0.8 * (number == 11)
        file = folder / f"{number}.wav"
        wavfile.write(file, VOICE_RATE, speak([Line(text, slowness=slowness)]))
        scores, words = [10.5 - 1.5 * slowness] * 4, "10|10|6|10|10"
        person = f"sample-{number}", 9 + 20 * (number % 2), "fm"[number // 2 % 2]
        rows.append([file, *person, text, *scores, words, "train" if number < 8 else "dev"])
    return rows


def data_with(rows, folder, columns=COLUMNS, encoding="utf-8", **dialect):
    (folder / "speechocean762").mkdir()
    with (folder / "speechocean762/labels.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows([columns.split(), *rows])
    return str(folder)


def test_evaluation_measures_the_dev_rows_and_repeats_itself(rows, tmp_path):
    data = data_with(rows, tmp_path, encoding="utf-8-sig")
    first, second = (
        CliRunner().invoke(main, ["evaluate", "speech", "--data", data, "--json"]) for _ in "12"
    )
    figures = json.loads(first.stdout)
    assert first.stdout == second.stdout
    assert (figures["clips"], figures["with_text"]["scored"]) == (4, 1)
    assert figures["with_text"]["fluency"]["pearson"]["value"] > 0.7
    assert figures["with_another_text"]["scored"] < 1
    assert figures["word_error_rate"]["all"] < 0.2


def test_trained_weights_are_served_when_the_setting_names_them(rows, tmp_path):
    data, out = data_with(rows, tmp_path), tmp_path / "weights"
    trained = run_oracy(tmp_path, "train", "speech", "--data", data, "--out", out)
    assert trained.returncode == 0, trained.stdout
    assert sorted(file.name for file in out.iterdir()) == [JUDGE_FILE, LISTENER_FILE]

    def report(**settings):
        run_oracy(tmp_path, "analyze", rows[0][0], "--out", tmp_path, **settings)
        return json.loads((tmp_path / "0.json").read_bytes())

    own, shipped = report(ORACY_WEIGHTS=str(out)), report()
    assert own["models"]["scores"] != shipped["models"]["scores"]
    assert own["speakers"][0]["scores"]["overall"] == pytest.approx(rows[0][8], abs=0.5)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        (0, "lost.wav", "lost.wav, which is not there"),
        (0, "labels.csv", "not a video or a sound recording"),
        (5, "good", "The fluency of"),
        (9, "10|10", "5 words, but 2 word scores"),
        (10, "test", "no rows whose split is dev"),
    ],
)
def test_a_bad_row_is_named(rows, tmp_path, column, value, message):
    row = [*rows[-1][:column], value, *rows[-1][column + 1 :]]
    result = CliRunner().invoke(main, ["evaluate", "speech", "--data", data_with([row], tmp_path)])
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ({"delimiter": ";"}, "comma-separated columns"),
        ({"encoding": "utf-16"}, "not UTF-8"),
        ({"columns": COLUMNS.replace("total", "sum")}, "columns: total."),
    ],
)
def test_a_table_that_cannot_be_read_says_why(rows, tmp_path, saved, message):
    data = data_with(rows, tmp_path, **saved)
    result = CliRunner().invoke(main, ["evaluate", "speech", "--data", data])
    assert result.exit_code == 1
    assert message in result.stderr


def test_too_little_data_leaves_earlier_weights_alone(rows, tmp_path):
    earlier = tmp_path / "out" / JUDGE_FILE
    earlier.parent.mkdir()
    earlier.write_bytes(b"earlier")
    data = data_with(rows[:3], tmp_path)
    result = CliRunner().invoke(main, ["train", "speech", "--data", data, "--out", earlier.parent])
    assert "at least 8 speakers" in result.stderr
    assert [file.read_bytes() for file in earlier.parent.iterdir()] == [b"earlier"]


def test_intervals_resample_people_not_clips():
    errors, people = np.repeat([0.0, 0, 1, 1], 100), np.repeat(list("abcd"), 100)
    found = with_interval(lambda drawn: mean(errors[drawn]), people, seed=0)
    assert found == {"value": 0.5, "interval": [0, 1]}
