"""What keeps a bot from a table is said in one line, and leaves no seat taken."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Mock

from harness.ports import free_port
from spitsplit.cli.main import run
from spitsplit.client import Api, JoinError, Socket, new_session

ID = "abcdefgh23456789"


@pytest.fixture
def refused(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))

    async def error(link, *more, bot="level1", status=1):
        assert await asyncio.to_thread(run, ["join", link, "--bot", bot, *more]) == status
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        return err

    return error


def mock(handler):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    return Mock(app)


async def test_tables_that_cant_be_joined(server, invite, refused):
    assert "no such table" in await refused(f"{server.url}/t/{ID}")
    assert "has that code" in await refused(f"{server.url}/XXXXXX")
    full = await invite(others=[{"kind": "bot", "bot": "level1"}])
    assert "is full" in await refused(full.table["link"])
    assert "is full" in await refused(f"{server.url}/{full.table['code']}")
    await full.post(full.table["id"], "close")
    assert "closed" in await refused(full.table["link"])
    _, made = await full.http("POST", "/api/parties", {"game": "speed", "format": "arena"})
    _, party = await full.http("GET", f"/api/parties/{made['id']}")
    assert "party" in await refused(f"{server.url}/{party['party']['code']}")


async def test_bots_that_cant_sit_down(server, invite, refused):
    ada = await invite()
    link = ada.table["link"]
    assert "speed has no bot 'greedy'" in await refused(link, bot="greedy", status=2)
    picky = "tests.client.sample_bots:OnlySplit"
    assert "plays Split, and this is a table of Speed" in await refused(link, bot=picky, status=2)
    samples = "tests.client.sample_bots"
    assert "unknown game 'splat'" in await refused(link, bot=f"{samples}:Misspelt")
    assert "a trial of Speed" in await refused(link, bot=f"{samples}:SecretlySplit", status=2)
    assert "no module nobody" in await refused(link, bot="nobody:Bot", status=2)
    assert "name" in await refused(link, "--name", "W" * 100)
    assert "unknown game" in await refused(server.url, "--new", "snap", status=2)
    _, table = await ada.http("GET", f"/api/tables/{ada.table['id']}")
    assert table["seats"][1]["kind"] == "open"


async def test_addresses_with_no_such_server(server, refused):
    assert "nothing is listening" in await refused(f"127.0.0.1:{free_port()}/t/{ID}")
    assert "not answer as a Spit" in await refused(f"{server.url}/wrong/prefix/t/{ID}")

    async def anything(request):
        return web.json_response({"hello": "\x1b[2J"})

    async with mock(anything) as other:
        assert "not answer as a Spit" in await refused(str(other.make_url(f"/t/{ID}")))
        assert "not speak HTTPS" in await refused(f"https://127.0.0.1:{other.port}/t/{ID}")


async def test_no_redirect_is_followed(refused):
    reached = []

    async def note(request):
        reached.append(request.path)
        return web.Response()

    async def redirect(request):
        raise web.HTTPTemporaryRedirect(elsewhere.make_url(request.path))

    async with mock(note) as elsewhere, mock(redirect) as first, new_session() as session:
        assert "redirects to" in await refused(str(first.make_url(f"/t/{ID}")))
        with pytest.raises(JoinError, match="redirects to"):
            await Api(session, str(first.make_url(""))).connect("/ws")
    assert reached == []


async def test_a_server_that_keeps_hanging_up_is_tried_ever_less_and_then_given_up():
    tries = []

    async def hang_up(request):
        tries.append(request.path)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "new"})
        await socket.close(code=1012)
        return socket

    async with mock(hang_up) as server, new_session() as session:
        socket = Socket(Api(session, str(server.make_url(""))), "/ws", patience=0.6)
        with pytest.raises(JoinError, match="gave up after 1 s: the server keeps hanging up"):
            [message async for message in socket.messages()]
    assert len(tries) <= 5
