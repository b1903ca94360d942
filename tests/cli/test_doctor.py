import socket

import pytest
from click.testing import CliRunner

from oracy_cli.main import main
from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import free_ports
from oracy_cli.stack.programs import VALKEY
from tests.cli.launch import run_oracy


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACY_HOME", str(tmp_path / "home"))
    return Home(tmp_path / "home")


def _doctor(port=None):
    return CliRunner().invoke(main, ["doctor", f"--port={port or free_ports(1)[0]}"])


def _problem(port=None):
    result = _doctor(port)
    assert result.exit_code == 1, result.output
    assert "1 problem found" in result.output
    return result.output


def test_a_new_machine_has_no_problems_and_is_left_unchanged(home, tmp_path, monkeypatch):
    monkeypatch.setenv("ORACY_CACHE", str(tmp_path / "cache"))
    result = _doctor()
    assert result.exit_code == 0, result.output
    assert "Java runtime: not downloaded yet" in result.output
    assert not list(tmp_path.iterdir())


def test_a_taken_port(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in _problem(taken.getsockname()[1])


def test_a_home_that_is_a_file(home):
    home.path.touch()
    assert f"{home.path} is a file" in _problem()


def test_secrets_that_others_can_read(home):
    home.ensure_secrets()
    home.secrets_file.chmod(0o644)
    assert f"Fix: chmod go= {home.secrets_file}" in _problem()


def test_damaged_secrets(home):
    home.ensure_secrets()
    home.secrets_file.write_text("{")
    assert "secrets.json is damaged" in _problem()


def test_a_damaged_program(home, tmp_path, monkeypatch):
    monkeypatch.setenv("ORACY_CACHE", str(tmp_path / "cache"))
    VALKEY.folder.mkdir(parents=True)
    assert f"Fix: Delete {VALKEY.folder}" in _problem()


def test_an_external_service_that_is_down(home, monkeypatch):
    monkeypatch.setenv("ORACY_REDIS_URL", f"redis://:hidden@127.0.0.1:{free_ports(1)[0]}")
    output = _problem()
    assert "Fix: Check ORACY_REDIS_URL" in output
    assert "hidden" not in output


def test_every_service_of_a_running_stack_is_checked(stack):
    result = run_oracy(stack.home, "doctor")
    assert result.returncode == 0, result.stdout
    assert f"running at {stack.url}" in result.stdout
    assert "Migrations: all applied" in result.stdout
    assert result.stdout.count(": working") == 7


def test_damaged_emotion_weights(home, tmp_path, monkeypatch):
    monkeypatch.setenv("ORACY_WEIGHTS", str(tmp_path))
    (tmp_path / "emotion-fusion.safetensors").write_text("cut off")
    assert "emotion-fusion.safetensors is damaged" in _problem()
