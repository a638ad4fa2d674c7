"""Finds the table that a link names, and takes a seat at it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import msgspec

from ._api import Api, new_session
from ._errors import JoinError, Refused
from ._links import PARTY, server_link
from ._messages import TableInfo

_PROTOCOL = 1
_ID_LENGTH = 16
_REFUSALS = {
    "not_found": "there is no such table on that server",
    "wrong_code": "no table on that server has that code",
    "table_full": "the table is full",
}


async def sit_down(
    api: Api, table: str, name: str, check_game: Callable[[str], Coroutine[Any, Any, None]]
) -> TableInfo:
    """Take a free seat, or keep the one that we have. `check_game` may raise to prevent that."""
    await _check_server(api)
    try:
        if len(table) < _ID_LENGTH:
            found = await api.get(f"/api/codes/{table}")
            if "party" in found:
                raise JoinError(PARTY)
            table = found["id"]
        info = msgspec.convert(await api.get(f"/api/tables/{table}"), TableInfo)
        if info.party:
            raise JoinError(PARTY)
        if info.closed:
            raise JoinError("the table has been closed")
        if not info.you and all(seat.kind != "open" for seat in info.seats):
            raise JoinError(_REFUSALS["table_full"])
        await check_game(info.game)
        return msgspec.convert(await api.post(f"/api/tables/{table}/join", name=name), TableInfo)
    except Refused as refusal:
        raise JoinError(_REFUSALS.get(refusal.code, str(refusal))) from None
    except (KeyError, msgspec.ValidationError):
        raise api.not_our_server() from None


def new_table(server: str, game: str, name: str, secret: str) -> str:
    """The link of a new table for two under the usual rules, at which `secret` has a seat."""

    async def make() -> str:
        async with new_session() as session:
            api = Api(session, server_link(server), secret)
            await _check_server(api)
            seats = [{"kind": "me", "name": name}, {"kind": "open"}]
            made = await api.post("/api/tables", game=game, seats=seats)
            return f"{api.url}/t/{made['id']}"

    return asyncio.run(make())


async def _check_server(api: Api) -> None:
    try:
        config = await api.get("/api/config")
    except Refused:
        raise api.not_our_server() from None
    if not {"protocol", "games"} <= config.keys():
        raise api.not_our_server()
    if config["protocol"] != _PROTOCOL:
        raise JoinError(f"{api.url} speaks a later protocol: upgrade spitsplit")
