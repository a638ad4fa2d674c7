"""Every command, and a match, on Windows' own Python under Wine. `make test-windows` runs this.

The tests and their clients run on Linux. Each fault found here also has a test in
tests/hosting/test_windows_faults.py, which needs no Wine.
"""

import io
import json
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import pytest

from spitsplit.records import read_record
from tests.support.client import Client

PYTHON = ["wine", str(Path(__file__).parents[2] / ".windows" / "python" / "python.exe")]
SPITSPLIT = [*PYTHON, "-m", "spitsplit"]
# Under Wine, Python starts only if all three streams are pipes. It writes to them in this encoding.
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"encoding": "cp1252"}
DATA = "Åse's kort 100% 王"
SERVE = ["serve", "--no-browser", "--data", DATA]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*args, status=0, program=SPITSPLIT):
    """What a command prints, or its one line of complaint if it is meant to fail."""
    done = subprocess.run([*program, *args], timeout=60, **PIPES)
    assert done.returncode == status, done.stdout + done.stderr
    assert len(done.stderr.splitlines()) == bool(status), done.stderr
    return done.stderr if status else done.stdout


@contextmanager
def serving(*args):
    """The process and its address. Ctrl-C then stops it cleanly, unless the test has killed it."""
    command = [*SPITSPLIT, *SERVE, "--port", "0", "--limit", "commands=10000", *args]
    with subprocess.Popen(
        command, env=os.environ | {"_SPITSPLIT_TEMPO": "0.05"}, **PIPES
    ) as server:
        try:
            found = re.search(r"http://[\d.]+:\d+", server.stdout.readline())
            assert found, server.stderr.read()
            yield server, found[0]
            if server.poll() is None:
                server.send_signal(signal.SIGINT)
                assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def test_this_is_windows():
    script = "import sys; print(sys.platform, sys.getwindowsversion().major)"
    assert run("-c", script, program=PYTHON) == "win32 10\n"


def test_help_version_and_score():
    assert "simulate" in run("--help")
    assert "--public-url" in run("serve", "--help")
    assert run("--version").startswith("spitsplit ")
    assert run("score", "Q♥ 8♠ 3♦", "13").startswith("23 and 13 score 3.6 points")
    assert "Z" in run("score", "Z♥ 8 3", "13", status=1)


def test_simulate_on_two_processes_and_replay_by_wildcard():
    Path("mine.py").write_text(
        "from spitsplit.bots import Bot\n"
        "class First(Bot):\n"
        "    def choose(self, view): return view.legal_actions()[0]\n"
    )
    players = ["--players", "mine:First,greedy", "--matches", "4", "--jobs", "2"]
    assert "95% interval" in run("simulate", "split", *players, "--records", DATA)
    lines = run("replay", "--json", f"{DATA}\\*.jsonl").splitlines()
    assert [json.loads(line)["finished"] for line in lines] == [True] * 4


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("hang", ["time.sleep(999)", "re.match('(a+)+b', 'a' * 99)"])
def test_a_tournament_stops_at_a_bot_that_hangs(hang, jobs):
    Path("mine.py").write_text(
        "import re, time\n"
        "from spitsplit.bots import Bot\n"
        "class Stuck(Bot):\n"
        f"    def choose(self, view): {hang}\n"
    )
    flags = ["--players", "mine:Stuck,greedy", "--jobs", jobs, "--time-limit", "1"]
    assert "over 1 s in choose (mine.py, line 4)" in run("tournament", "split", *flags, status=1)


def test_replay_reads_the_records_of_version_1(v1_records):
    shutil.copy(v1_records / "speed.jsonl", "王.jsonl")
    assert "Speed" in run("replay", "王.jsonl")
    assert "can't be read" in run("replay", "missing.jsonl", status=1)


def test_what_cannot_be_done_is_said():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in run(*SERVE, "--port", str(taken.getsockname()[1]), status=1)
    assert "data folder" in run("serve", "--no-browser", "--data", "a<b", status=1)
    # This install has no driver for PostgreSQL, so `copy` gets as far as opening both stores.
    url = "postgresql://127.0.0.1/cards"
    assert "[postgres]" in run("copy", "--data", DATA, "--database", url, status=1)


async def test_a_match_survives_resets_and_a_kill_and_is_reviewed_exported_and_backed_up():
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        with serving("--lan") as (server, url):
            for _ in range(30):
                with socket.create_connection(("127.0.0.1", int(url.split(":")[2]))) as rude:
                    rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            player = Client(session, url)
            assert "main.js" in (await player.http("GET", "/"))[1]
            assert (await player.http("GET", "/api/addresses"))[1]["addresses"]
            assert "already using" in run(*SERVE, "--port", "0", status=1)

            expert = [{"kind": "bot", "bot": "expert"}]
            table = await player.create("split", expert, name="Åse 王", rules={"target": 20})
            await player.connect(table)
            await player.play(stop=lambda: player.view["turn"] == 0 and player.view["drawn"])
            hand = player.view["hand"]
            server.kill()
            server.wait()

        with serving() as (server, player.url):
            await player.connect(table)
            await player.until(lambda: player.state)
            assert player.view["hand"] == hand
            await player.play()
            match = player.table["match"]
            assert (await player.http("GET", f"/api/matches/{match}/review"))[1]
            async with session.get(f"{player.url}/api/me/export", headers=player.headers) as answer:
                export = zipfile.ZipFile(io.BytesIO(await answer.read()))
            record = read_record(export.extract(f"records/split-{match}.jsonl"))
            assert (record.players[0].name, record.replay().finished) == ("Åse 王", True)
            assert run("backup", "saved.db", "--data", DATA) == "Saved 1 match to saved.db\n"
            await player.socket.close()
    assert not [name for name in os.listdir() if name.startswith(".spitsplit-backup-")]


def write_bots():
    Path("mine.py").write_text(
        "from spitsplit.bots import Bot\n"
        "class First(Bot):\n"
        "    def choose(self, view): return view.legal_actions()[0]\n"
        "class Stuck(Bot):\n"
        "    games = ['split']\n"
        "    def choose(self, view):\n"
        "        while True: pass\n"
    )


async def test_a_hosts_bot_plays_and_one_that_hangs_is_replaced():
    write_bots()
    names = "mine:First", "mine:Stuck"
    with serving(*(f"--bot={name}" for name in names), "--bot-time-limit=2") as (server, url):
        async with aiohttp.ClientSession() as session:
            client, bots = Client(session, url), [{"kind": "bot", "bot": name} for name in names]
            await client.connect(await client.create("split", bots, rules={"target": 10}))
            await client.play()
        assert client.state["result"]["stand_ins"] == [2]
        assert "line 7 in choose" in server.stderr.readline()
