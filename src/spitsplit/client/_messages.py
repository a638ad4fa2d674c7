"""Reads the messages of a table's socket. Keys and types from later releases are ignored."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from ..rules import View
from ..table.messages import State
from ..table.wire import from_wire

# A score with a denominator up to this is the only such fraction near its float.
_SURE_DENOMINATOR = 10**6


class SeatInfo(Struct, frozen=True):
    kind: str
    name: str = ""
    bot: str | None = None
    rematch: bool = False
    here: bool = False


class TableInfo(Struct, frozen=True):
    """The `table` message. The first release sent none of the keys that have a default."""

    id: str
    game: str
    seats: tuple[SeatInfo, ...]
    you: tuple[int, ...]
    match: str | None
    offer: dict[str, Any] | None = None
    party: str | None = None
    closed: bool = False


class Pings(Struct, frozen=True):
    ms: tuple[int | None, ...]


class Trouble(Struct, frozen=True):
    code: str | None


class Undelivered(Struct, frozen=True):
    """The `error` message: a command never reached the table."""

    code: str
    id: int | None = None


News: TypeAlias = TableInfo | State | Pings | Trouble | Undelivered

_KINDS: dict[str, type[News]] = {
    "table": TableInfo,
    "pings": Pings,
    "trouble": Trouble,
    "error": Undelivered,
}


def read_view(state: Mapping[str, Any], seat: int | None = None) -> View:
    """The view in a `state` message that `json.loads` has read, equal to the server's own.

    If you hold several seats, `seat` picks one. Raises ValueError if there is no such view.
    """
    for view in _read_state(state).views:
        if seat in (None, view.seat):
            return view
    raise ValueError(f"this state has no view for seat {seat}")


def read_news(message: Mapping[str, Any]) -> News | None:
    """`message` as a struct, or None if its type is new. Raises ValueError."""
    name = str(message.get("type"))
    if name == "state":
        return _read_state(message)
    return msgspec.convert(message, _KINDS[name]) if name in _KINDS else None


def _read_state(message: Mapping[str, Any]) -> State:
    return from_wire(msgspec.convert(message, State, dec_hook=_score))


def _score(_: type, number: float) -> Fraction:
    """The first release sent scores only as plain numbers."""
    return Fraction(number).limit_denominator(_SURE_DENOMINATOR)
