"""The messages on a socket. docs/protocol.md describes them all."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from ..records import commitment_to
from ..table.messages import Command, State
from ..table.pace import PING_CAP, Pace
from ..table.wire import to_wire
from .connection import Connection
from .encoding import encode
from .handicaps import next_handicap
from .model import TableRow

PROTOCOL = 1
MESSAGE_BYTES = 1024

_PACE = Pace()


class Goodbye(Struct, frozen=True):
    """The end of a connection: a WebSocket close code, and the reason."""

    code: int
    reason: str


RESTARTING = Goodbye(1012, "restarting")
UNSEATED = Goodbye(1012, "unseated")
ELSEWHERE = Goodbye(4001, "elsewhere")
NOT_FOUND = Goodbye(4004, "not_found")
CLOSED = Goodbye(4004, "closed")
TOO_MANY_WATCHERS = Goodbye(4029, "too_many_watchers")
SERVER_FULL = Goodbye(4029, "server_full")
TOO_FAST = Goodbye(4029, "too_fast")


class _Envelope(Struct):
    id: Annotated[int, msgspec.Meta(ge=1, le=2**53)]


class BadMessage(Exception):
    """A message that is no command. `answer` is the `error` message to send back."""

    def __init__(self, code: str, why: str, command_id: int | None) -> None:
        super().__init__(why)
        self.answer = error_message(code, why, command_id)


_read_envelope = msgspec.json.Decoder(_Envelope).decode
_read_command = msgspec.json.Decoder(Command).decode


def read_command(data: bytes) -> tuple[int, Command]:
    """A message's id and command. Raises BadMessage, and nothing else."""
    if len(data) > MESSAGE_BYTES:
        raise BadMessage("too_large", f"over {MESSAGE_BYTES} bytes", None)
    command_id = None
    try:
        command_id = _read_envelope(data).id
        return command_id, _read_command(data)
    except (ValueError, RecursionError) as error:
        raise BadMessage("malformed", str(error)[:200], command_id) from None


def state_message(state: State) -> bytes:
    return encode(to_wire(state))


def error_message(code: str, message: str, command_id: int | None) -> bytes:
    error: dict[str, Any] = {"type": "error", "code": code, "message": message}
    return encode(error if command_id is None else error | {"id": command_id})


def trouble_message(trouble: bool) -> bytes:
    return encode({"type": "trouble", "code": "storage" if trouble else None})


def pings_message(row: TableRow, connections: Sequence[Connection]) -> bytes:
    pings: list[int | None] = [0 if seat.bot else None for seat in row.seats]
    for connection in connections:
        for seat in connection.seats:
            pings[seat] = connection.ping
    return encode({"type": "pings", "ms": pings, "cap": PING_CAP})


def table_message(
    row: TableRow,
    connections: Sequence[Connection],
    player: str | None,
    seats: tuple[int, ...],
    link: str,
    host_ms: int | None = None,
) -> dict[str, Any]:
    """Who sits where and under which rules, for `player` in `seats`. It holds no secret."""
    here = {seat for connection in connections for seat in connection.seats}
    return {
        "type": "table",
        "protocol": PROTOCOL,
        "id": row.id,
        "code": row.code,
        "link": link,
        "game": row.game,
        "rules": row.rules,
        "relaxed": row.relaxed,
        "lit_cards": row.lit_cards,
        "even_out": row.even_out,
        "next_handicap": next_handicap(row, row.even_out),
        "evened_handicap": next_handicap(row, even_out=True),
        "guide": row.guide,
        "daily": row.daily,
        "listed": row.listed,
        "aliases": row.aliases,
        "seats": [
            {
                "kind": seat.kind,
                "name": seat.name,
                "bot": seat.bot,
                "adaptive": seat.adaptive,
                "wins": seat.wins,
                "rematch": seat.rematch,
                "here": seat.kind == "bot" or at in here,
            }
            for at, seat in enumerate(row.seats)
        ],
        "you": seats,
        "host": player == row.host,
        "host_seat": next((at for at, s in enumerate(row.seats) if s.player == row.host), None),
        "host_ms": host_ms,
        "removed": player in row.barred,
        "started": row.is_dealt,
        "offer": row.offer,
        "closed": row.closed,
        "party": row.party,
        "match": row.current.id if row.current else None,
        "commitment": commitment_to(row.current.seed) if row.current and not row.guide else None,
        "watchers": sum(not connection.seats for connection in connections),
        "locks": () if row.relaxed else _PACE.locks,
        "lock_reset": _PACE.lock_reset,
        "grace": _PACE.grace,
    }
