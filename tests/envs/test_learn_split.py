"""The training example, run as its reader would run it."""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from harness.server import Server
from tests.support.client import Client

EXAMPLES = Path(__file__).parents[2] / "examples"
BOT = "examples.learn_split:Learned"


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def trained(folder, matches):
    shutil.copytree(EXAMPLES, folder / "examples")
    python(folder, "examples/learn_split.py", "--matches", str(matches))
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("clone"), 2000)


def interval_against_random(folder):
    command = f"simulate split --players {BOT},random --matches 40 --seed 7 --rule target=100"
    return json.loads(python(folder, "-m", "spitsplit", *command.split(), "--json"))["intervals"][0]


def test_a_short_run_clearly_beats_random_and_no_run_does_not(folder, tmp_path):
    assert interval_against_random(folder)[0] > 0.75
    assert interval_against_random(trained(tmp_path, 0))[1] < 0.75


async def test_it_plays_at_a_served_table_as_the_hosts_bot_and_by_joining(
    folder, tmp_path, monkeypatch
):
    """The table has three seats, although the policy was trained with two."""
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with Server(tmp_path, tempo=0.01, args=["--bot", BOT, "--limit", "commands=100000"]) as server:
        async with aiohttp.ClientSession() as session:
            ada = Client(session, server.url)
            others = [{"kind": "bot", "bot": BOT}, {"kind": "open"}]
            await ada.connect(await ada.create("split", others))
            command = "-m", "spitsplit", "join", ada.table["link"], "--bot", BOT
            joined = await asyncio.create_subprocess_exec(sys.executable, *command)
            try:
                async with asyncio.timeout(60):
                    await ada.play(stop=lambda: len(ada.view["turns"]) >= 3)
            finally:
                joined.kill()
                await joined.wait()
        assert {turn["seat"] for turn in ada.view["turns"]} == {0, 1, 2}
        assert server.log == ""  # A stand-in for the host's bot would have been logged.
