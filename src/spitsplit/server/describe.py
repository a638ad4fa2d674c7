"""The `table` message: who sits where, under which rules. It holds no cards and no secrets."""

from typing import TYPE_CHECKING, Any

from ..table.pace import Pace
from .seating import seats_of
from .wire import PROTOCOL

if TYPE_CHECKING:
    from .room import Room

_PACE = Pace()


def describe(
    room: "Room", player: str | None, link: str, you: tuple[int, ...] | None = None
) -> dict[str, Any]:
    """The table, as saved, for `player`. `you` are a socket's seats, which never change."""
    row, sitting = room.saved_row, room.sitting
    here = {seat for connection in room.connections for seat in connection.seats}
    return {
        "type": "table",
        "protocol": PROTOCOL,
        "id": row.id,
        "code": row.code,
        "link": link,
        "game": row.game,
        "rules": row.rules,
        "relaxed": row.relaxed,
        "guide": row.guide,
        "listed": row.listed,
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
        "you": seats_of(row, player) if you is None else you,
        "host": player == row.host,
        "match": sitting.id if sitting else None,
        "commitment": sitting.table.match.commitment if sitting else None,
        "watchers": room.watchers,
        "locks": () if row.relaxed else _PACE.locks,
        "lock_reset": _PACE.lock_reset,
        "grace": _PACE.grace,
    }
