"""A real server, a person at it, and `spitsplit join` as a process."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import aiohttp
import msgspec
import pytest

from harness.server import Server
from spitsplit.client import read_view
from spitsplit.rules import useful_actions
from tests.support.client import Client


class Person(Client):
    """Knows every house rule of the races."""

    def choice(self):
        if self.view["game"] == "split" or self.state["status"] not in ("playing", "taking"):
            return super().choice()
        for action in useful_actions(read_view(self.state)):
            fields = msgspec.to_builtins(action)
            del fields["seat"]
            return fields.pop("type"), fields
        return None


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    args = ["--limit", "commands=100000", "--limit", "requests=100000"]
    with Server(tmp_path_factory.mktemp("joined"), tempo=0.01, args=args) as server:
        yield server
        assert server.log == ""


@pytest.fixture
async def session():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def invite(session, server):
    """Ada, waiting at a new table."""

    async def make(game="speed", server=server, **more):
        ada = Person(session, server.url)
        return await ada.connect(await ada.create(game, **more))

    return make


@pytest.fixture
async def command(tmp_path):
    """Starts `spitsplit join` in a folder that has `sample_bots.py`."""
    shutil.copy(Path(__file__).with_name("sample_bots.py"), tmp_path)
    started = []

    async def start(*args, program=("-m", "spitsplit", "join")):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, *program, *args),
            cwd=tmp_path,
            env=os.environ | {"XDG_STATE_HOME": str(tmp_path)},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
            await process.communicate()


@pytest.fixture(autouse=True)
def notes_are_logged(caplog):
    """The benchmarks' players, which other tests import, turn these notes off."""
    caplog.set_level("INFO", "spitsplit.client")
