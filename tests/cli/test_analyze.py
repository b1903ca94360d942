import json
import re
import shutil
from pathlib import Path

import pytest

from oracy_cli.local.files import report_names
from oracy_inference.weights import FUSION_FILE, POSE_FILE, SHIPPED
from tests.cli.launch import BRIEF, run_oracy
from tests.inference.clips import labelled_recordings, write_clip

BAD_FILES = {
    "empty.mp4": "is empty",
    "cut.mp4": "is cut off",
    "notes.mp4": "not a video or a sound recording",
    "playlist.mp4": "playlist",
    "missing.mp4": "No such file",
    "latin.mp4": "latin.txt is not UTF-8",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory, sample_clip):
    folder = tmp_path_factory.mktemp("analyze")
    shutil.copy(sample_clip, folder / "my talk #1.mp4")
    (folder / "empty.mp4").touch()
    (folder / "cut.mp4").write_bytes(sample_clip.read_bytes()[:200_000])
    (folder / "notes.mp4").write_text("These are my notes for the talk.\n" * 50)
    (folder / "playlist.mp4").write_text(f"ffconcat version 1.0\nfile '{sample_clip}'\n")
    shutil.copy(write_clip(folder / "read.mp4"), folder / "latin.mp4")
    (folder / "read.TXT").write_text("Café <b>open</b>.\r\n", "utf-8-sig")
    (folder / "latin.txt").write_text("Café open.", "latin-1")
    files = [folder / name for name in (*BAD_FILES, "my talk #1.mp4", "read.mp4")]
    out = folder / "out"
    arguments = ["analyze", *files, *BRIEF, "--language", "ES", "--out", out]
    return run_oracy(folder / "home", *arguments, PYTHONPROFILEIMPORTTIME="1"), out


def report(out, name):
    return json.loads((out / f"{name}.json").read_text("utf-8"))


def test_the_report_points_at_the_planted_moments(run):
    _, out = run
    whole = report(out, "my talk #1")
    (speaker,) = whole["speakers"]
    assert whole["schema"] == 1
    assert speaker["coverage"]["face"] > 0.95
    assert "a small lake near my home" in " ".join(word["text"] for word in speaker["words"])
    steps = {m["template"]: m for m in speaker["feedback"] if m["kind"] != "strength"}
    assert steps.keys() == {"long-pause", "rushing-after-a-stop", "target-word-missing"}
    assert "under the trees" in steps["long-pause"]["text"]
    assert steps["rushing-after-a-stop"]["start"] == pytest.approx(
        steps["long-pause"]["end"], abs=1.5
    )
    assert (speaker["states"], speaker["transitions"], speaker["pulse_bpm"]) == ([], [], None)
    assert all("turned off" in speaker["not_measured"][topic] for topic in ("emotion", "pulse"))


def test_without_emotion_pytorch_is_never_imported(run):
    imported = set(re.findall(r"^import time:.*\| +(\S+)$", run[0].stdout, re.MULTILINE))
    assert "onnxruntime" in imported
    assert not imported & {"torch.nn", "sklearn"}


def test_emotion_adds_estimates_and_changes_no_score_or_advice(run, emotion_reports):
    (plain,) = report(run[1], "my talk #1")["speakers"]
    talk, nobody = (report(emotion_reports, name)["speakers"][0] for name in ("sample", "nobody"))
    changed = {key for key in talk if talk[key] != plain[key]}
    assert {"states"} <= changed <= {"states", "transitions", "not_measured", "feedback"}
    advice, plain_advice = (
        [(m["start"], m["text"]) for m in each["feedback"] if m["leads"]] for each in (talk, plain)
    )
    assert advice == plain_advice
    assert any(moment["state"] for moment in talk["feedback"])
    assert "You may have felt" in (emotion_reports / "sample.html").read_text("utf-8")
    assert (nobody["states"], nobody["pulse_bpm"]) == ([], None)
    assert "could not see or hear" in nobody["not_measured"]["emotion"]


def test_wrong_emotion_weights_cost_only_the_estimate(tmp_path):
    (tmp_path / FUSION_FILE).symlink_to(SHIPPED / POSE_FILE)
    arguments = [write_clip(tmp_path / "clip.mp4"), "--emotion", "--out", tmp_path]
    result = run_oracy(tmp_path / "home", "analyze", *arguments, ORACY_WEIGHTS=str(tmp_path))
    assert "Emotion could not be estimated" in result.stdout
    assert "went wrong" in report(tmp_path, "clip")["speakers"][0]["not_measured"]["emotion"]


def test_a_talk_is_scored(run):
    (speaker,) = report(run[1], "my talk #1")["speakers"]
    assert speaker["scores"].keys() == {"fluency", "prosody", "pronunciation", "overall"}
    assert "scores" not in speaker["not_measured"]


def test_the_topic_and_target_words_are_for_free_speech_alone(run):
    talk, reading = (report(run[1], name)["speakers"][0] for name in ("my talk #1", "read"))
    uses = {target["text"]: len(target["uses"]) for target in talk["target_words"]}
    assert (uses, talk["on_topic"]) == ({"Lake": 1, "volcano": 0}, True)
    assert (reading["target_words"], reading["on_topic"]) == ([], None)


def test_too_many_target_words_are_refused_before_any_work(tmp_path):
    words = ", ".join(f"word{number}" for number in range(51))
    out = tmp_path / "out"
    result = run_oracy(tmp_path, "analyze", "a.mp4", "--target-words", words, "--out", out)
    assert (result.returncode, out.exists()) == (2, False)
    assert "51 words or phrases. The limit is 50." in result.stdout


def test_the_page_plays_the_copy_beside_it(run):
    _, out = run
    assert "my%20talk%20%231.playback.mp4" in (out / "my talk #1.html").read_text("utf-8")
    assert (out / "my talk #1.playback.mp4").is_file()


def test_the_page_is_in_the_chosen_language_and_its_feedback_in_english(run):
    page = (run[1] / "my talk #1.html").read_text("utf-8")
    assert "Comentarios para ti" in page
    assert "under the trees" in page


def test_bad_files_are_named_with_their_cause_and_the_rest_go_on(run):
    result, out = run
    assert result.returncode == 1
    for name, cause in BAD_FILES.items():
        (line,) = [line for line in result.stdout.splitlines() if f"/{name}: " in line]
        assert cause in line
    assert {path.stem for path in out.glob("*.json")} == {"my talk #1", "read"}


def test_text_beside_a_recording_is_what_was_read(run):
    assert report(run[1], "read")["read_aloud_text"] == "Café <b>open</b>."


def test_reports_never_overwrite_each_other_or_a_recording():
    files = ["a/talk.mp4", "b/Talk.mov", "talk-2.mp4", "old.mp4", "old.playback.mp4", "x" * 250]
    names = list(report_names([Path(file) for file in files]))
    assert names == ["talk", "Talk-3", "talk-2", "old-2", "old.playback", "x" * 230]


def test_every_real_recording_gets_a_report_of_the_right_length(data_folder, tmp_path):
    recordings = dict(labelled_recordings(data_folder))
    result = run_oracy(tmp_path / "home", "analyze", *recordings, "--out", tmp_path)
    assert result.returncode == 0, result.stdout
    for (path, labels), name in zip(
        recordings.items(), report_names(list(recordings)), strict=True
    ):
        found = report(tmp_path, name)
        assert found["duration"] == pytest.approx(float(labels["seconds"]), abs=0.15), path
        if path.name.startswith(("bear", "bbb", "silent")):  # growls, music and silence
            assert found["speakers"][0]["words"] == [], path
        if "people-video" in path.parts:
            assert found["speakers"][0]["coverage"]["face"] >= 0.9, path
