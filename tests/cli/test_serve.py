"""Starting the server, and what it says when it can't."""

import json
import socket
import subprocess
import sys
import urllib.request
from types import SimpleNamespace

import pytest

from spitsplit.cli.serve import _invite
from spitsplit.server import addresses
from tests.support.ports import free_port
from tests.support.server import Server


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


@pytest.mark.parametrize(
    "args", [("--limit", "cats=1"), ("--public-url", "cards"), ("--prefix", '/"><')]
)
def test_a_bad_setting_is_bad_usage(tmp_path, args):
    assert serve("--data", tmp_path, *args)[0] == 2


def test_the_likeliest_lan_address_comes_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.4", "wl0": "192.168.1.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1",))])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.lan_addresses() == ["192.168.1.7", "10.0.0.4", "172.17.0.1"]


def test_lan_prints_the_address_and_a_qr_code(capsys):
    _invite(["http://192.168.1.7:8052/"])
    lines = capsys.readouterr().out.splitlines()
    assert "http://192.168.1.7:8052/" in lines[0]
    assert sum("█" in line for line in lines) > 12


def test_with_lan_an_invitation_made_on_localhost_names_this_machines_address(tmp_path):
    def ask(url, body=None):
        with urllib.request.urlopen(url, body and json.dumps(body).encode()) as response:
            return json.load(response)

    with Server(tmp_path, args=["--lan"]) as server:
        body = {"game": "spit", "seats": [{"kind": "me"}, {"kind": "open"}]}
        table = ask(f"{server.url}/api/tables", body)["id"]
        link = ask(f"{server.url}/api/tables/{table}")["link"]
    host = [*addresses.lan_addresses(), "127.0.0.1"][0]
    assert link == f"http://{host}:{server.port}/t/{table}"


def test_behind_a_proxy_lan_is_not_suggested_and_the_log_has_the_metrics_port(tmp_path):
    port = free_port()
    args = ["--trust-proxy", "--metrics", port, "--log-level", "info"]
    with Server(tmp_path, args=args) as server:
        assert server.process.stdout.readline().startswith("Matches are kept in")
        assert json.loads(server.log.splitlines()[0])["metrics_port"] == port
