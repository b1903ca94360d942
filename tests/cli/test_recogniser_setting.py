import json

import pytest
from click.testing import CliRunner

from oracy_cli.main import main
from oracy_cli.stack import torchserve
from oracy_cli.stack.fetching import needed_downloads
from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import free_ports
from oracy_cli.stack.settings import plain_environment
from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.pretrained import recogniser
from oracy_inference.pretrained.recogniser import CPU_DEFAULT, GPU_DEFAULT, SETTING, WHISPERS
from tests.cli.launch import run_oracy

COMMANDS = [("analyze", "talk.mp4", "--out=out"), ("up",), ("doctor",)]


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACY_HOME", str(tmp_path / "home"))
    monkeypatch.delenv(SETTING, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_folder(tmp_path):
    folder = tmp_path / "our whisper"
    folder.mkdir()
    for file in WHISPERS["tiny"].fetch().iterdir():
        (folder / file.name).symlink_to(file)
    return folder


@pytest.fixture
def machine(monkeypatch):
    def pretend(card, cublas):
        monkeypatch.setattr("ctranslate2.get_cuda_device_count", lambda: int(card))
        monkeypatch.setattr(recogniser, "CUBLAS", "libc.so.6" if cublas else "libabsent.so")

    return pretend


def oracy(command, *arguments):
    port = [] if command == "analyze" else [f"--port={free_ports(1)[0]}"]
    return CliRunner().invoke(main, [command, *arguments, *port], catch_exceptions=False)


def replace(file, change):
    content = change(file.read_bytes())
    file.unlink()
    file.write_bytes(content)


def needed_whispers():
    return [size for size, model in WHISPERS.items() if model in needed_downloads({}, demo=False)]


@pytest.mark.parametrize(
    ("value", "shown"), [(" Tiny ", "whisper-tiny-int8"), ("our whisper", "own-our whisper")]
)
def test_the_report_names_the_chosen_model(value, shown, own_folder, sample_clip, tmp_path):
    result = run_oracy(tmp_path / "home", "analyze", sample_clip, "--out", ".", **{SETTING: value})
    assert result.returncode == 0, result.stdout
    report = json.loads((tmp_path / "sample.json").read_bytes())
    assert report["models"]["words"] == shown
    assert "near my home" in " ".join(word["text"] for word in report["speakers"][0]["words"])


@pytest.mark.parametrize("command", COMMANDS)
def test_a_folder_with_no_weights_is_refused_too(command, monkeypatch, tmp_path):
    monkeypatch.setenv("ORACY_WEIGHTS", ".")
    result = oracy(*command)
    assert result.exit_code == 1
    assert "ORACY_WEIGHTS is '.', which holds no weights" in result.output
    assert plain_environment()["ORACY_WEIGHTS"] == str(tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("value", ["base.en", "~no-such-user/whisper", "long" * 100])
def test_a_wrong_value_is_refused_before_any_work(command, value, monkeypatch, tmp_path):
    monkeypatch.setenv(SETTING, value)
    result = oracy(*command)
    assert result.exit_code == 1
    assert f"{SETTING} is '{value}', which is neither a size nor a folder" in result.output
    assert "Set it to tiny, base, small" in result.output
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("model.bin", lambda whole: whole[: len(whole) // 2], "cannot be loaded"),
        ("tokenizer.json", lambda _: b"{", "cannot be loaded"),
        ("vocabulary.json", lambda whole: whole.replace(b'  "",\n', b""), "knows only English"),
    ],
)
def test_a_folder_that_will_not_do(name, change, reason, own_folder, monkeypatch):
    replace(own_folder / name, change)
    monkeypatch.setenv(SETTING, str(own_folder))
    assert reason in oracy("doctor").output


def test_a_folder_without_its_tokenizer(own_folder, monkeypatch):
    (own_folder / "tokenizer.json").unlink()
    monkeypatch.setenv(SETTING, str(own_folder))
    assert "tokenizer.json cannot be read" in oracy("doctor").output


def test_torchserve_finds_a_folder_that_was_named_from_elsewhere(own_folder, tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, own_folder.name)
    service, _ = torchserve.service(Home(tmp_path / "home"))
    assert service.process.environment[SETTING] == str(own_folder)
    assert needed_whispers() == []
    assert f"in {own_folder}" in oracy("doctor").output


def test_the_default_follows_whether_cuda_works(machine):
    machine(card=True, cublas=True)
    assert set(needed_whispers()) == {CPU_DEFAULT, GPU_DEFAULT}
    assert f"whisper-{GPU_DEFAULT}-int8 on the GPU" in oracy("doctor").output
    machine(card=False, cublas=True)
    assert needed_whispers() == [CPU_DEFAULT]
    machine(card=True, cublas=False)
    assert needed_whispers() == [CPU_DEFAULT]
    assert "Fix: Install cuBLAS" in oracy("doctor").output


def test_a_chosen_size_holds_on_either_device(machine, monkeypatch):
    monkeypatch.setenv(SETTING, "tiny")
    machine(card=True, cublas=True)
    assert needed_whispers() == ["tiny"]


@pytest.mark.skipif(recogniser.has_card(), reason="CUDA must really fail")
def test_a_card_that_fails_leaves_the_cpu_its_own_default(machine, monkeypatch, caplog):
    machine(card=True, cublas=True)
    monkeypatch.setattr(recogniser, "GPU_DEFAULT", "tiny")
    loaded = Recogniser()
    assert (loaded.device, loaded.version) == ("cpu", WHISPERS[CPU_DEFAULT].version)
    assert "because CUDA failed" in caplog.text
