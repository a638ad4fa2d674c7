"""Starting the server, and what it says when it can't."""

import json
import socket
import subprocess
import sys

import pytest

from harness.ports import free_port
from harness.server import Server
from spitsplit.cli.main import run


def serve(*args):
    command = [sys.executable, "-m", "spitsplit", "serve", "--no-browser", *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.returncode, done.stderr


def test_a_taken_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, error = serve("--port", port, "--data", tmp_path)
    assert status == 1
    assert f"port {port} is already in use" in error


def test_a_folder_that_cannot_be_written_gets_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    status, error = serve("--port", 0, "--data", tmp_path / "file" / "matches")
    assert status == 1
    assert str(tmp_path / "file") in error


def test_two_bots_that_visitors_could_not_tell_apart_are_refused(capsys):
    assert run(["serve", "--bot", "old/mine.py:G", "--bot", "new/mine.py:G"]) == 2
    assert "would both be called mine:G" in capsys.readouterr().err


def test_a_bot_that_hangs_on_import_is_waited_for_aloud_and_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("spitsplit.cli.offered_bots._QUIET_LOADING_SECONDS", 0)
    monkeypatch.setattr("spitsplit.own_bots.timing.LEAST_LOADING_SECONDS", 0.5)
    monkeypatch.setattr("spitsplit.server.ops.logs.set_up_logs", lambda level: None)
    (tmp_path / "mine.py").write_text("import time\ntime.sleep(999)\n")
    assert run(["serve", "--bot", f"{tmp_path}/mine.py:G", "--bot-time-limit", "0.1"]) == 1
    assert capsys.readouterr().err.splitlines() == [
        "Still loading mine:G. It gets 0.5 s, and Ctrl-C stops.",
        "spitsplit: mine:G took over 0.5 s to load (mine.py, line 2)",
    ]


@pytest.fixture
def served(monkeypatch):
    """The settings of each server that would have started."""
    started = []
    monkeypatch.setattr("spitsplit.server.run.run", lambda settings, _: started.append(settings))
    monkeypatch.setattr("spitsplit.server.ops.logs.set_up_logs", lambda level: None)
    return started


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        *(
            ("public-url", url, "should look like")
            for url in ("cards", "http://[", "http://[zz]", "http://:80", "http://...", "ftp://a")
        ),
        ("public-url", "http://a/?b", "should look like"),
        ("public-url", "http://a<b", "should look like"),
        ("public-url", "http://a:99999", "needs a port"),
        ("public-url", "http://a:b", "needs a port"),
        ("public-url", "http://ada:secret@a", "can't hold a user or password"),
        ("prefix", '/"><', "letters, digits"),
        ("host", "127.0.0.1:8052", "no scheme or port"),
        ("host", "http://localhost", "no scheme or port"),
        ("metrics", "1", "not a switch"),
        ("metrics", "true", "takes a port"),
        ("metrics", "::1", "takes a port"),
        ("contact", "javascript:alert(1)", "an email address or"),
        ("limit", "cats=1", "unknown limit"),
        ("expire-days", "nan", "above 0"),
        ("port", "70000", "65535"),
    ],
)
def test_a_bad_setting_is_bad_usage_and_is_named(served, monkeypatch, capsys, name, value, why):
    variable = f"SPITSPLIT_{name.upper().replace('-', '_')}"
    assert run([f"--{name}", value]) == 2
    monkeypatch.setenv(variable, value)
    assert run([]) == 2
    for given_as, line in zip((name, variable), capsys.readouterr().err.splitlines(), strict=True):
        assert given_as in line
        assert why in line
        assert "secret" not in line
    assert not served


@pytest.mark.parametrize(
    ("url", "origin", "prefix"),
    [
        ("HTTPS://Example.com:443/Cards/", "https://example.com", "/Cards"),
        ("http://my_host:443", "http://my_host:443", ""),
        ("http://[0::1]:8052/a/b", "http://[::1]:8052", "/a/b"),
        ("https://blåbær.example", "https://xn--blbr-roah.example", ""),
    ],
)
def test_a_public_url_is_spelled_as_a_browser_would(served, url, origin, prefix):
    assert run(["--public-url", url, "--metrics", "[::1]:999"]) == 0
    assert (served[0].public_origin, served[0].prefix) == (origin, prefix)
    assert served[0].metrics == ("::1", 999)


def test_lan_with_a_host_that_keeps_phones_out_says_so(tmp_path):
    with Server(tmp_path, args=["--lan", "--host", "127.0.0.1"]) as server:
        assert server.process.stdout.readline() == "To invite other devices, leave out --host.\n"


def test_behind_a_proxy_lan_is_not_suggested_and_the_log_has_the_metrics_port(tmp_path):
    port = free_port()
    args = ["--trust-proxy", "--metrics", port, "--log-level", "info"]
    with Server(tmp_path, args=args) as server:
        assert server.process.stdout.readline().startswith("Matches are kept in")
        assert json.loads(server.log.splitlines()[0])["metrics_port"] == port
