"""A player's matches. Nothing here returns another player's hash, or anything of a live match
that a watcher could not see."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, json
from sqlalchemy import Connection, select, tuple_

from spitsplit.store import rows
from spitsplit.store.schema import matches, members, seats, tables
from spitsplit.store.store import Store

MOST_OPEN = 100

Place = tuple[int, str]
"""A place in a player's history: a match's start and its id."""


class Seat(Struct, frozen=True):
    kind: str
    name: str
    bot: str | None


class OpenMatch(Struct, frozen=True):
    """A table to go back to. `match` is null until the first deal."""

    match: str | None
    table: str
    game: str
    seats: list[Seat]
    you: list[int]
    started_ms: int
    alone: bool
    """No other person sits at it, so it may be discarded."""


class PastMatch(Struct, frozen=True):
    match: str
    game: str
    rules: dict[str, Any]
    seats: list[Seat]
    you: list[int]
    winners: list[int]
    started_ms: int
    played_ms: int
    resigned: bool
    practice: bool
    reaction_ms: int | None


class Page(Struct, frozen=True):
    matches: list[PastMatch]
    next: Place | None


def open_matches(store: Store, player: str) -> list[OpenMatch]:
    """The tables where the player has a match to finish or is waiting for one, newest first."""
    query = (
        select(tables.c.body, tables.c.match_id, tables.c.touched_at, matches.c.started_at)
        .select_from(members.join(tables).outerjoin(matches, matches.c.id == tables.c.match_id))
        .where(members.c.player == player, matches.c.finished_at.is_(None))
        .order_by(tables.c.touched_at.desc())
        .limit(MOST_OPEN)
    )
    with store.backend.read() as conn:
        found = [(rows.table_of(r), r.started_at or r.touched_at) for r in conn.execute(query)]
    return [
        OpenMatch(
            match=table.match,
            table=table.id,
            game=table.game,
            seats=[Seat(seat.kind, seat.name, seat.bot) for seat in table.seats],
            you=[n for n, seat in enumerate(table.seats) if seat.player == player],
            started_ms=at // 1000,
            alone=rows.is_alone(table, player),
        )
        for table, at in sorted(found, key=lambda pair: -pair[1])
        if not table.guide
    ]


def past_matches(store: Store, player: str, limit: int, before: Place | None = None) -> Page:
    """One page of the player's finished matches, newest first."""
    query = (
        select(seats.c.started_at, seats.c.match_id)
        .distinct()
        .where(seats.c.player == player, seats.c.won.is_not(None))
        .order_by(seats.c.started_at.desc(), seats.c.match_id.desc())
        .limit(limit + 1)
    )
    if before:
        query = query.where(tuple_(seats.c.started_at, seats.c.match_id) < before)
    with store.backend.read() as conn:
        places = [(at, match_id) for at, match_id in conn.execute(query)]
        found = _describe(conn, player, [match_id for _, match_id in places[:limit]])
    return Page(found, places[limit - 1] if len(places) > limit else None)


def _describe(conn: Connection, player: str, match_ids: Sequence[str]) -> list[PastMatch]:
    query = (
        select(seats, *matches.c["game", "rules", "played_ms", "resigned", "relaxed", "guide"])
        .join_from(seats, matches)
        .where(seats.c.match_id.in_(match_ids))
        .order_by(seats.c.started_at.desc(), seats.c.match_id.desc(), seats.c.seat)
    )
    by_match = defaultdict(list)
    for row in conn.execute(query):
        by_match[row.match_id].append(row)
    described = []
    for match_id, sitters in by_match.items():
        match, mine = sitters[0], [s for s in sitters if s.player == player]
        described.append(
            PastMatch(
                match=match_id,
                game=match.game,
                rules=json.decode(match.rules),
                seats=[Seat(s.kind, s.name, s.bot) for s in sitters],
                you=[s.seat for s in mine],
                winners=[s.seat for s in sitters if s.won],
                started_ms=match.started_at // 1000,
                played_ms=match.played_ms,
                resigned=match.resigned,
                practice=match.relaxed or match.guide,
                reaction_ms=mine[0].reaction_ms if len(mine) == 1 else None,
            )
        )
    return described


def latest_name(store: Store, player: str) -> str:
    """The name that the player last played under, on a device of their own."""
    query = (
        select(seats.c.name)
        .join_from(seats, matches)
        .where(seats.c.player == player, seats.c.name != "", matches.c.company != "device")
        .order_by(seats.c.started_at.desc())
        .limit(1)
    )
    with store.backend.read() as conn:
        return conn.scalar(query) or ""
