"""The parts of a record."""

import re
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from ..rules import Event, SpitSplitError

FORMAT = "spitsplit"
VERSION = 1

Fault: TypeAlias = Literal[
    "empty",
    "encoding",
    "indented",
    "header",
    "two_matches",
    "damaged",
    "illegal",
    "wrong_cards",
    "after_end",
    "seeds",
]
"""What is wrong with a record, as a code for programs. It is not part of the public API."""


class RecordError(SpitSplitError):
    """A record that can't be read or replayed. `line` counts from 1, blank lines included."""

    _fault: Fault = "damaged"

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


def record_error(line: int, reason: str, fault: Fault) -> RecordError:
    """A RecordError that carries `fault`, for `fault_of` to read."""
    error = RecordError(line, reason)
    error._fault = fault
    return error


def fault_of(error: RecordError) -> Fault:
    """The kind of fault that `read_record` found."""
    return error._fault


class Player(Struct, frozen=True, omit_defaults=True):
    """Who played a seat. `bot` is a bot's name, or None for a person."""

    name: str
    bot: str | None = None


def is_own_bot(name: str) -> bool:
    """Whether `name` has the form of a bot that a user wrote, as `my_module:MyBot` has."""
    return re.fullmatch(r"(?=.{3,80}\Z)[\w.]+:\w+", name) is not None


class Note(Struct, frozen=True):
    """Anything that doesn't change the game. `data` has every key but `t` and `type`."""

    data: dict[str, Any]

    @property
    def kind(self) -> str | None:
        """What the note is about, if it says."""
        kind = self.data.get("kind")
        return kind if isinstance(kind, str) else None


class Entry(Struct, frozen=True):
    """An event or note, `t` milliseconds after the first deal.

    `id` is the id of the command that caused it. A restored table uses it to recognise a command
    that is sent again.
    """

    t: int
    event: Event | Note
    id: int | None = None
