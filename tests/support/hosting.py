"""What the hosting tests do again and again."""

import asyncio
import inspect

from spitsplit.records import read_record
from tests.support.client import Client


async def eventually(probe):
    """The first true answer of `probe`, which may be a coroutine function."""
    async with asyncio.timeout(30):
        while True:
            answer = probe()
            if answer := (await answer if inspect.isawaitable(answer) else answer):
                return answer
            await asyncio.sleep(0.05)


async def seated_pair(session, url, game="speed", **more):
    """A table's id, and its two people, connected, once play has begun."""
    pair = host, guest = Client(session, url), Client(session, url)
    table = await host.create(game, **more)
    await guest.post(table, "join", name="Bo")
    for client in pair:
        await client.connect(table)
    await asyncio.gather(*(client.send("ready") for client in pair))
    await asyncio.gather(*(client.status("playing") for client in pair))
    return table, pair


def on_turn(pair):
    """Whose turn it is at Split."""
    return pair[pair[0].view["turn"]]


async def reconnect(table, pair, url=None):
    """Both come back, and play is on again."""
    for client in pair:
        client.url = url or client.url
        await client.connect(table)
    await asyncio.gather(*(client.status("playing") for client in pair))


async def resign_and_read(client):
    """End the match, and return its record."""
    assert (await client.send("resign"))["ok"]
    return await record_of(client)


async def record_of(client):
    status, text = await client.http("GET", f"/api/matches/{client.table['match']}/record")
    assert status == 200
    record = read_record(text.encode())
    assert record.commitment == client.table["commitment"]
    return record


def answers(client):
    """The ids of all commands that `client` was told had been accepted."""
    told = (message.get("answer", {}) for message in client.messages)
    return {answer["id"] for answer in told if answer.get("ok")}


async def check_that_play_waits_for_the_store(session, server, break_store, mend_store):
    """A move made while the store is broken is shown to nobody until it is mended."""
    table, pair = await seated_pair(session, server.url, "split")
    mover, seq = on_turn(pair), pair[0].state["seq"]
    await asyncio.to_thread(break_store)
    try:
        move = asyncio.create_task(mover.send("draw", source="pile"))
        trouble = {"type": "trouble", "code": "storage"}
        for client in pair:
            await client.until(lambda: trouble in client.messages)  # noqa: B023
        other = pair[1 - mover.view["seat"]]
        assert (await other.send("resign"))["code"] == "storage"
        status, refusal = await other.http("GET", "/readyz")
        assert (status, refusal["code"]) == (503, "storage")
        assert (await other.http("GET", "/healthz"))[0] == 200
        body = {"game": "speed", "seats": [{"kind": "me"}, {"kind": "open"}]}
        assert (await other.http("POST", "/api/tables", body))[1]["code"] == "storage"
        assert not move.done()
        assert [client.state["seq"] for client in pair] == [seq, seq]
    finally:
        await asyncio.to_thread(mend_store)

    assert (await move)["ok"]
    for client in pair:
        await client.until(lambda: {"type": "trouble", "code": None} in client.messages)  # noqa: B023
    await mover.until(lambda: mover.state["status"] == "playing" and mover.state["seq"] > seq + 1)
    assert (await mover.http("GET", "/readyz"))[0] == 200
    assert "can't save, so play is paused" in server.log

    drawn = mover.view["drawn"]
    server.kill()
    server.start()
    await reconnect(table, pair)
    assert mover.view["drawn"] == drawn is not None


async def meet(client, game):
    """Find a table and sit down at it. Returns its id."""
    status, found = await client.http("POST", "/api/find", {"game": game, "name": "Typed"})
    assert status == 200, found
    status, table = await client.post(found["id"], "join", name="Typed")
    assert status == 200, table
    return table["id"]
