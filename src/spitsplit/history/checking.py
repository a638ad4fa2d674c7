"""Replays one match of an export. Its game, names, result and length come from its record."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct, structs

from ..records import REVEAL, Entry, Note, Player, Record, RecordError, is_own_bot, read_record
from ..rules import options_of
from .daily import day_of_seed
from .summary import MatchSummary, SeatSummary

_BOT_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")


class UncheckedMatch(Struct, frozen=True):
    """A record, and what only the export's index knows: when it was played, how, and by whom."""

    id: str
    record: bytes
    started_ms: int
    practice: bool
    seats: tuple[SeatSummary, ...]
    """Only `player` and `gone` are set. A bot's seat has no player."""


class CheckedMatch(Struct, frozen=True):
    """A match to store. Its record has the cleaned names, and its reactions are not measured."""

    summary: MatchSummary
    record: bytes


class Unreadable(Struct, frozen=True):
    """Why a match can't be imported. `match` is empty if not even its id could be read."""

    match: str
    reason: str


def check_match(
    match: UncheckedMatch, clean_name: Callable[[str], str]
) -> CheckedMatch | Unreadable:
    """`clean_name` gives a person's name as this home would keep it, or "" if it would not."""
    try:
        record = read_record(match.record)
    except RecordError as error:
        return Unreadable(match.id, str(error))
    result = record.result()
    if result is None:
        return Unreadable(match.id, "its record stops before the end of the match")
    if [p.bot is None for p in record.players] != [s.player is not None for s in match.seats]:
        return Unreadable(match.id, "its record has other seats than history.json says")
    if not all(
        _BOT_NAME.fullmatch(p.bot) or is_own_bot(p.bot) for p in record.players if p.bot is not None
    ):
        return Unreadable(match.id, "its record names a bot that no table has")
    seats = tuple(
        structs.replace(seat, bot=p.bot, name="" if p.bot or seat.gone else clean_name(p.name))
        for seat, p in zip(match.seats, record.players, strict=True)
    )
    record.players = tuple(Player(seat.bot or seat.name, seat.bot) for seat in seats)
    summary = MatchSummary(
        id=match.id,
        game=record.game,
        rules=options_of(record.rules),
        seats=seats,
        result=result,
        started_ms=match.started_ms,
        played_ms=_played_ms(record.entries),
        # Cards that follow from no seed were prepared, as a guide's are.
        practice=match.practice or record.commitment is None,
        daily=_day_of(record),
    )
    return CheckedMatch(summary, record.to_bytes())


def _day_of(record: Record) -> str | None:
    """The date of a daily deal, if the record's shuffles follow from such a seed."""
    notes = (entry.event for entry in record.entries if isinstance(entry.event, Note))
    seed = next((note.data["seed"] for note in notes if note.kind == REVEAL), "")
    return day_of_seed(seed, record.game)


def _played_ms(entries: Sequence[Entry]) -> int:
    """The length of a match without its pauses, as a table counts it."""
    played, before, paused = 0, 0, False
    for entry in entries:
        played += 0 if paused else entry.t - before
        before = entry.t
        if isinstance(entry.event, Note) and entry.event.kind in ("pause", "resume"):
            paused = entry.event.kind == "pause"
    return played
