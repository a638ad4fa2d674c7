"""A player's results against each bot."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, json

from ..records import is_own_bot
from .summary import MatchSummary


class Rung(Struct):
    """Results against one bot under one set of rules. `best_ms` is the quickest played-out win."""

    game: str
    bot: str
    rules: dict[str, Any]
    played: int = 0
    won: int = 0
    drawn: int = 0
    best_ms: int | None = None


def ladder(matches: Iterable[MatchSummary], player: str) -> list[Rung]:
    """The rungs that the player has tried, in order of game, bot and rules."""
    rungs: dict[tuple[str, str, bytes], Rung] = {}
    for bot, match in _against_one_bot(matches):
        key = match.game, bot, json.encode(match.rules, order="sorted")
        rung = rungs.setdefault(key, Rung(match.game, bot, match.rules))
        rung.played += 1
        rung.drawn += match.was_drawn_by(player)
        if match.was_won_by(player):
            rung.won += 1
            quicker = rung.best_ms is None or match.played_ms < rung.best_ms
            if quicker and match.result.ending == "played":
                rung.best_ms = match.played_ms
    return [rungs[key] for key in sorted(rungs)]


def bot_scores(matches: Iterable[MatchSummary], player: str) -> list[tuple[str, float]]:
    """For each match on the ladder, oldest first: the bot, and 1 for a win or 0.5 for a draw."""
    return [
        (bot, 0.5 if match.was_drawn_by(player) else float(match.was_won_by(player)))
        for bot, match in _against_one_bot(sorted(matches, key=lambda match: match.started_ms))
    ]


def _against_one_bot(matches: Iterable[MatchSummary]) -> Iterator[tuple[str, MatchSummary]]:
    """The real, level matches of one person against built-in bots of one kind, with that bot."""
    for match in matches:
        bots = [seat.bot for seat in match.seats if seat.bot]
        counts = not (match.practice or match.daily or match.rules.get("handicap"))
        is_one_bot = len(bots) == len(match.seats) - 1 and len(set(bots)) == 1
        if counts and is_one_bot and not is_own_bot(bots[0]):
            yield bots[0], match
