import hashlib
import io
import json
import os
import platform
import signal
import socket
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import msgspec
import pytest

from oracy_cli.stack import conda, lock, programs
from oracy_cli.stack.errors import StackError
from tests.cli.launch import Up, is_alive, run_oracy


@pytest.fixture
def package(tmp_path):
    """One small package, in a channel served from this machine."""
    path = tmp_path / "channel" / "linux-64" / "hello-1.0-0.tar.bz2"
    path.parent.mkdir(parents=True)
    index = {"name": "hello", "version": "1.0", "build": "0", "build_number": 0}
    files = {"info/index.json": json.dumps(index), "info/files": "bin/hello\n", "bin/hello": "hi"}
    with tarfile.open(path, "w:bz2") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        channel = f"http://127.0.0.1:{server.server_port}/channel"
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        yield lock.LockedPackage(channel, "linux-64", path.name, digest, path.stat().st_size)
        server.shutdown()


def test_a_locked_package_is_installed(package, tmp_path, capfd):
    conda.install("Hello", [package], tmp_path / "partial", tmp_path / "whole")
    assert (tmp_path / "partial" / "bin" / "hello").read_text() == "hi"
    assert f"{package.size}/{package.size} bytes" in capfd.readouterr().err


def test_a_package_that_does_not_match_its_hash_is_refused(package, tmp_path):
    altered = msgspec.structs.replace(package, sha256="0" * 64)
    with pytest.raises(Exception, match=r"hello-1\.0-0"):
        conda.install("Hello", [altered], tmp_path / "partial", tmp_path / "whole")
    assert not (tmp_path / "partial" / "bin" / "hello").exists()


def test_the_lock_names_a_channel_and_a_hash_for_every_package():
    assert lock.locked_packages().keys() == lock.SPECS.keys()
    for packages in lock.locked_packages().values():
        assert {(each.channel, len(each.sha256)) for each in packages} == {("conda-forge", 64)}


def test_another_platform_is_told_what_is_supported(monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    with pytest.raises(StackError, match="built for Linux on x86_64, and this is Linux on aarch64"):
        programs.check_platform()


def test_root_keeps_postgresql_where_its_user_can_reach_it(tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    monkeypatch.setenv("ORACY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert not programs.POSTGRESQL.folder.is_relative_to(tmp_path)
    assert programs.VALKEY.folder.is_relative_to(tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert programs.POSTGRESQL.folder.is_relative_to(tmp_path)


def test_an_interrupted_download_is_reported_and_begun_again(tmp_path):
    programs.POSTGRESQL.fetch()
    home = tmp_path / "home"
    with socket.create_server(("127.0.0.1", 0)) as silent_proxy:
        proxy = f"http://127.0.0.1:{silent_proxy.getsockname()[1]}"
        settings = {"ORACY_CACHE": str(tmp_path / "cache"), "no_proxy": "", "NO_PROXY": ""}
        settings |= {"https_proxy": proxy, "HTTPS_PROXY": proxy}
        silent_proxy.settimeout(120)
        with Up(home, **settings) as up, silent_proxy.accept()[0]:
            family = up.family()
            assert up.stop(signal.SIGINT) == 0
    assert "The download was interrupted" in up.output
    assert "Traceback" not in up.output
    assert not any(map(is_alive, family))
    assert "its download did not finish" in run_oracy(home, "doctor", **settings).stdout

    with Up(home, **settings) as again:  # the proxy now refuses
        assert again.process.wait(120) == 1
    assert "its last download did not finish" in again.output
    assert "Check the network connection" in again.output


def test_a_cache_path_too_long_for_the_programs_is_refused(tmp_path):
    with Up(tmp_path / "home", ORACY_CACHE=str(tmp_path / ("x" * 220))) as up:
        assert up.process.wait(120) == 1
    assert "Set ORACY_CACHE to a shorter one" in up.output
