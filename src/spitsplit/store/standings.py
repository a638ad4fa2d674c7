"""What a player's finished matches add up to: the bot ladder, friends and reaction times."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from statistics import median
from typing import Any

from msgspec import Struct, json
from sqlalchemy import ColumnElement, and_, case, func, select, update

from spitsplit.store.backend import SECOND, now
from spitsplit.store.rows import is_gone
from spitsplit.store.schema import matches, seats
from spitsplit.store.store import Store

WEEKS = 52
"""How far back reaction times go."""

_REAL = and_(~matches.c.guide, ~matches.c.relaxed)


class Rung(Struct, frozen=True):
    """Results against one bot under one set of rules. `best_ms` is the quickest win."""

    game: str
    bot: str
    rules: dict[str, Any]
    played: int
    won: int
    best_ms: int | None


class Friend(Struct):
    """Matches with one other person. A draw, or a third player's win, counts for neither."""

    name: str = ""
    gone: bool = False
    played: int = 0
    won: int = 0
    lost: int = 0
    last_ms: int = 0


class Week(Struct, frozen=True):
    """The median of the matches' median reaction times, in the week from that Monday (UTC)."""

    game: str
    monday: date
    ms: int
    matches: int


def _how_many(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


def count_finished(store: Store, player: str) -> int:
    query = select(func.count(seats.c.match_id.distinct())).where(
        seats.c.player == player, seats.c.won.is_not(None)
    )
    with store.backend.read() as conn:
        return conn.execute(query).scalar_one()


def ladder(store: Store, player: str) -> list[Rung]:
    kind = matches.c["game", "rival", "rules"]
    best = func.min(case((and_(seats.c.won, ~matches.c.resigned), matches.c.played_ms)))
    query = (
        select(*kind, func.count(), _how_many(seats.c.won), best)
        .join_from(seats, matches)
        .where(seats.c.player == player, seats.c.won.is_not(None))
        .where(matches.c.rival.is_not(None), _REAL)
        .group_by(*kind)
        .order_by(*kind)
    )
    with store.backend.read() as conn:
        found = conn.execute(query).all()
    return [Rung(game, bot, json.decode(rules), *sums) for game, bot, rules, *sums in found]


def friends(store: Store, player: str) -> list[Friend]:
    """Everyone the player has finished a match with, under their latest name. Latest first."""
    me, other = seats.alias("me"), seats.alias("other")
    last = func.max(me.c.started_at)
    won, lost = _how_many(me.c.won & ~other.c.won), _how_many(other.c.won & ~me.c.won)
    query = (
        select(other.c.player, other.c.name, func.count(), won, lost, last)
        .join_from(me, other, other.c.match_id == me.c.match_id)
        .where(me.c.player == player, me.c.won.is_not(None), other.c.player != player)
        .group_by(other.c.player, other.c.name)
        .order_by(last.desc())
    )
    found: dict[str, Friend] = {}
    with store.backend.read() as conn:
        for who, name, played, wins, losses, at in conn.execute(query):
            friend = found.setdefault(who, Friend(gone=is_gone(who), last_ms=at // 1000))
            friend.name = friend.name or name
            friend.played += played
            friend.won += wins
            friend.lost += losses
    return list(found.values())


def _timed(player: str) -> ColumnElement[bool]:
    """The matches that show a player's reactions. On a shared device we can't tell whose."""
    return and_(
        seats.c.player == player,
        seats.c.started_at > now() - WEEKS * 7 * 24 * 3600 * SECOND,
        seats.c.won.is_not(None),
        matches.c.company != "device",
        _REAL,
    )


def unmeasured(store: Store, player: str, limit: int) -> list[str]:
    """Matches whose reaction times are still to be worked out, newest first."""
    query = (
        select(matches.c.id)
        .join_from(seats, matches)
        .where(_timed(player), ~matches.c.measured)
        .order_by(seats.c.started_at.desc())
        .limit(limit)
    )
    with store.backend.read() as conn:
        return list(conn.scalars(query))


def save_reactions(store: Store, match_id: str, by_seat: Sequence[float | None]) -> None:
    with store.backend.write() as conn:
        conn.execute(update(matches).where(matches.c.id == match_id), {"measured": True})
        for seat, ms in enumerate(by_seat):
            if ms is not None:
                where = and_(seats.c.match_id == match_id, seats.c.seat == seat)
                conn.execute(update(seats).where(where), {"reaction_ms": round(ms)})


def weeks(store: Store, player: str) -> list[Week]:
    """Reaction times by game and week, oldest first."""
    query = (
        select(matches.c.game, seats.c.started_at, seats.c.reaction_ms)
        .join_from(seats, matches)
        .where(_timed(player), seats.c.reaction_ms.is_not(None))
    )
    times = defaultdict(list)
    with store.backend.read() as conn:
        for game, at, ms in conn.execute(query):
            day = datetime.fromtimestamp(at / SECOND, UTC).date()
            times[day - timedelta(day.weekday()), game].append(ms)
    return [
        Week(game, monday, round(median(all_ms)), len(all_ms))
        for (monday, game), all_ms in sorted(times.items())
    ]
