"""The parts of a record."""

from typing import Any

from msgspec import Struct

from ..rules import Event, SpitSplitError

FORMAT = "spitsplit"
VERSION = 1


class RecordError(SpitSplitError):
    """A record that can't be read or replayed. `line` counts from 1, blank lines included."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


class Player(Struct, frozen=True, omit_defaults=True):
    """Who played a seat. `bot` is a bot's name, or None for a person."""

    name: str
    bot: str | None = None


class Note(Struct, frozen=True, gc=False):
    """Anything that doesn't change the game. `data` has every key but `t` and `type`."""

    data: dict[str, Any]

    @property
    def kind(self) -> str | None:
        """What the note is about, if it says."""
        kind = self.data.get("kind")
        return kind if isinstance(kind, str) else None


class Entry(Struct, frozen=True, gc=False):
    """An event or note, `t` milliseconds after the first deal.

    `id` is that of the command behind it, kept so that a command sent again after a restart is
    still known.
    """

    t: int
    event: Event | Note
    id: int | None = None
