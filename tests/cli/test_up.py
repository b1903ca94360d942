import os
import re
import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import msgspec
import psutil
import pytest
from click.testing import CliRunner

from oracy_cli.main import main
from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import free_ports
from oracy_inference.client import read_token
from tests.cli.launch import Up, is_alive, run_oracy, wait_for


def _services(up):
    """Each service's main process, by the name of its log."""
    keepers = psutil.Process(up.process.pid).children()
    return {Path(keeper.cmdline()[-1]).stem: keeper.children()[0] for keeper in keepers}


def _shared_inference(stack):
    return {name: value for name, value in stack.settings.items() if "INFERENCE" in name}


def _refusal(home, port=None, **settings):
    arguments = ["up", f"--port={port or free_ports(1)[0]}"]
    result = CliRunner().invoke(main, arguments, env={"ORACY_HOME": str(home)} | settings)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit), result.output
    return result.output


def test_the_address_and_three_sign_ins_are_printed(stack):
    assert f"Oracy is ready at {stack.url}" in stack.output
    printed = {role: each.password for role, each in stack.sign_ins.items()}
    assert printed == Home(stack.home).read_secrets().demo_passwords
    assert httpx.get(f"{stack.url}/healthz").status_code == 200


def test_everything_listens_on_loopback_only(stack):
    addresses = {
        connection.laddr.ip.removeprefix("::ffff:")
        for service in _services(stack).values()
        for connection in service.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert addresses - {"::1"} == {"127.0.0.1"}


def test_no_secret_is_in_a_command_line_or_a_log(stack):
    home = Home(stack.home)
    *tokens, demo_passwords = msgspec.structs.astuple(home.read_secrets())
    inference_token = read_token(Path(stack.settings["ORACY_INFERENCE_KEY_FILE"]))
    visible = [" ".join(service.cmdline()) for service in _services(stack).values()]
    visible += [log.read_text() for log in home.folder("logs").iterdir()]
    for secret in (*tokens, *demo_passwords.values(), inference_token):
        assert not any(secret in text for text in visible)


def test_the_home_is_closed_to_other_users(stack):
    assert {path.stat().st_mode & 0o077 for path in stack.home.iterdir()} == {0}


def test_no_service_has_more_power_than_it_needs(stack):
    services = _services(stack)
    assert 0 not in (*services["postgres"].uids(), *services["postgres"].gids())
    owner_password = urlsplit(stack.settings["ORACY_MIGRATION_DATABASE_URL"]).password
    for name in ("web", "worker", "scheduler", "torchserve"):
        assert owner_password not in str(services[name].environ())


def test_a_second_start_from_the_same_home_names_the_first(stack):
    output = _refusal(stack.home, stack.port)
    assert f"already running from {stack.home} at {stack.url}" in output
    assert Home(stack.home).running().is_ready


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in _refusal(tmp_path, port)


def test_a_home_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert "Set ORACY_HOME" in _refusal(tmp_path / "file")


def test_a_folder_that_something_else_uses_is_left_alone(tmp_path):
    (tmp_path / "tmp").mkdir()
    (tmp_path / "tmp" / "notes.txt").touch()
    assert "new or empty folder" in _refusal(tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["tmp", "notes.txt"]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("ORACY_REDIS_URL", "127.0.0.1:6379", "Start it with redis://"),
        ("ORACY_REDIS_URL", "redis://:hidden@127.0.0.1:port", "not a URL"),
        ("ORACY_DATABASE_URL", "postgresql://a:hidden@127.0.0.1/b", "ORACY_MIGRATION_DATABASE_URL"),
        ("ORACY_S3_URL", "http://key:hidden@127.0.0.1", "KEY:SECRET@HOST/BUCKET"),
    ],
)
def test_a_bad_setting_is_named_but_not_shown(tmp_path, name, value, message):
    output = _refusal(tmp_path, **{name: value})
    assert message in output
    assert "hidden" not in output


def test_an_external_service_that_is_down(tmp_path):
    with Up(tmp_path, ORACY_REDIS_URL=f"redis://127.0.0.1:{free_ports(1)[0]}") as up:
        assert up.process.wait(120) == 1
    assert "The broker that ORACY_REDIS_URL names is not working" in up.output


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.usefixtures("stack")  # so that everything has been downloaded
def test_a_signal_in_mid_start_leaves_no_process(tmp_path, number):
    with Up(tmp_path) as up:
        up.wait_for_text("Starting the database")
        wait_for(lambda: len(up.family()) > 3)
        family = up.family()
        assert up.stop(number) == 0
    assert up.output.endswith("Oracy has stopped.\n")
    assert not any(map(is_alive, family))


def test_a_first_start_then_crashes_then_a_kill_then_a_stop(stack, tmp_path):
    """One test, because each start takes seconds. It runs beside `stack`, on its TorchServe."""
    home = tmp_path / "a long name with spaces, % and é " / ("x" * 120)
    with Up(home, **_shared_inference(stack)) as first:
        first.wait_until_ready()
        assert not first.sign_ins
        (link,) = re.findall(rf"{first.url}/\S+", first.output)
        assert httpx.get(link).status_code == 200

        crashed = _services(first)
        assert crashed.keys() == {"postgres", "valkey", "minio", "web", "worker", "scheduler"}
        orphans = [child for each in crashed.values() for child in each.children(recursive=True)]
        for service in crashed.values():
            service.kill()
        wait_for(lambda: first.output.count("is working again") >= len(crashed))
        assert run_oracy(home, "doctor").returncode == 0
        assert not any(map(is_alive, orphans))

        family = first.family()
        os.kill(first.process.pid, signal.SIGKILL)
        first.process.wait()
        with Up(home, **_shared_inference(stack)) as second:
            second.wait_until_ready()
            assert not any(map(is_alive, family))
            family = second.family()
            assert second.stop() == 0
    assert not any(map(is_alive, family))
    assert Home(home).running() is None
    token = link.rstrip("/").rpartition("/")[2]
    assert not any(token in log.read_text() for log in (home / "logs").iterdir())
