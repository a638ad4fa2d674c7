"""The heaviest other things that a server does, done without a break: reviews, and experts."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

from spitsplit import new_game
from spitsplit.bots import make_bot
from spitsplit.records import Entry, Player, Record

_EXPERT_TABLES = 10
_FIRST_AFTER_SECONDS = 6  # Past the warm-up, so that the experts' first thinking is measured too.


@asynccontextmanager
async def distract(session: aiohttp.ClientSession) -> AsyncIterator[dict[str, float]]:
    """Gives a count of what has been done so far."""
    done = {"reviews": 0.0, "expert_moves": 0.0}
    jobs = [_review(session, _long_record(), done)]
    jobs += [_face_experts(session, done) for _ in range(_EXPERT_TABLES)]
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield done
    finally:
        for task in tasks:
            if not task.cancel():
                task.result()


def _long_record() -> bytes:
    game, bot = new_game("split", seats=4, seed=1), make_bot("greedy", "split")
    record = Record("split", game.rules, tuple(Player(name) for name in "ABCD"))
    while not game.finished:
        events = game.advance()
        for seat in game.active_seats:
            events.append(bot.choose(game.view(seat)))
            game.apply(events[-1])
        record.entries += [Entry(0, event) for event in events]
    return record.to_bytes()


async def _review(session: aiohttp.ClientSession, record: bytes, done: dict[str, float]) -> None:
    await asyncio.sleep(_FIRST_AFTER_SECONDS)
    while True:
        async with session.post("/api/review", data=record, raise_for_status=True) as response:
            await response.read()
        done["reviews"] += 1


async def _face_experts(session: aiohttp.ClientSession, done: dict[str, float]) -> None:
    await asyncio.sleep(_FIRST_AFTER_SECONDS)
    headers = {"Authorization": f"Bearer {secrets.token_urlsafe(32)}"}
    seats = [{"kind": "me"}, *[{"kind": "bot", "bot": "expert"}] * 3]
    body = {"game": "split", "rules": {"target": 1000}, "seats": seats}
    async with session.post("/api/tables", json=body, headers=headers) as response:
        table = (await response.json())["id"]
    ids = count(1)
    async with session.ws_connect(f"/api/tables/{table}/ws", headers=headers) as socket:
        async for message in socket:
            state = message.json()
            if state["type"] != "state":
                continue
            view, command = state["views"][0], None
            done["expert_moves"] += any(event.get("seat") for event in state.get("events", ()))
            if state["status"] in ("waiting", "round_over"):
                command = {"type": "ready"} if 0 not in state.get("ready", ()) else None
            elif state["status"] == "playing" and view["turn"] == 0:
                draw = {"type": "draw", "source": "pile"}
                command = {"type": "discard", "card": view["drawn"]} if view["drawn"] else draw
            if command:
                await socket.send_json({"id": next(ids), "seat": 0, **command})
