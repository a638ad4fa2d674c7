"""How a server is set up. docs/hosting.md explains each setting to its users."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from msgspec import Struct, structs

BODY_BYTES = 64 * 1024
OUTBOX_BYTES = 256 * 1024
HEAD_SECONDS = 20
"""For a request's head to arrive, on a new or an idle connection, and for a reader to read on."""
BODY_SECONDS = 10
EMOTES, EMOTES_MS = 3, 30_000
"""A player may send so many reactions in so long."""


class Limits(Struct, frozen=True, kw_only=True):
    """What one client may use. An address gets far more than a player: a class may share it."""

    tables: int = 1000
    """Tables in play on this server. Past it, new ones are turned away."""
    watchers: int = 50
    bot_processes: int = 16
    """The host's bots that are playing at once. Each seat of each match has a process."""
    commands: int = 40
    """A second, on one socket."""
    requests: int = 100
    """A second, from one address."""
    sockets: int = 500
    """WebSockets open from one address."""
    connections: int = 500
    """Connections of any kind that one address may have open on top of that."""
    player_tables: int = 40
    """This and those below are for ten minutes."""
    address_tables: int = 600
    player_codes: int = 10
    address_codes: int = 200
    player_imports: int = 40
    """An import counts once, and once more for each whole MB of its file."""
    address_imports: int = 120

    @classmethod
    def parse(cls, pairs: Iterable[str]) -> Self:
        """Limits from KEY=VALUE texts. Raises ValueError."""
        limits = cls()
        for pair in pairs:
            key, _, value = pair.partition("=")
            if key not in cls.__struct_fields__:
                known = ", ".join(cls.__struct_fields__)
                raise ValueError(f"unknown limit {key!r}; the limits are {known}")
            if not re.fullmatch("[0-9]{1,9}", value):
                raise ValueError(f"the limit {key} must be a whole number, not {value!r}")
            limits = structs.replace(limits, **{key: int(value)})
        return limits


class Settings(Struct, frozen=True, kw_only=True):
    """Everything that `spitsplit serve` is told."""

    host: str = "127.0.0.1"
    port: int = 8052
    data: Path | None = None
    database: str | None = None
    prefix: str = ""
    """The path that everything is under: empty, or with a slash before it and none after."""
    public_origin: str | None = None
    trust_proxy: bool = False
    site: Path | None = None
    """A folder that `make site` wrote."""
    metrics: tuple[str, int] | None = None
    expire_days: float = 30
    typed_names: bool = False
    """Whether strangers may see the names that players type."""
    contact: str | None = None
    """The operator's mail address or web page."""
    limits: Limits = Limits()
    bots: dict[str, tuple[str, ...]] = {}
    """The host's bots by name, each with the games that it plays."""
    bot_sources: dict[str, str] = {}
    """Each of them as the host gave it. That may be a path, which no visitor should see."""
    bot_time_limit: float = 5
    # For tests and for work on the page.
    seed: str | None = None
    tempo: float = 1.0
    equalise: bool = True
    reload_files: bool = False
