"""The daily deal in a player's history. Such a match is known by its seed, which names its date."""

import re
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from ..records import Ending, Outcome
from .streak import DailyPlay, Streak, streak
from .summary import MatchSummary

DAILY_SEED = "daily:"
"""How the seed of every daily deal begins. No secret seed does, since those are hexadecimal."""


class FirstTry(Struct, frozen=True):
    """The result that counts for one game on one day."""

    match: str
    outcome: Outcome
    ending: Ending
    played_ms: int


class Day(Struct):
    """A day of the calendar. It is `earned` once any try has been played to its end."""

    earned: bool = False
    games: dict[str, FirstTry | None] = {}
    """The games that have been tried. None stands for a first try that has no result."""


def day_number(day: str) -> int | None:
    """The ordinal of a date that is written like 2027-01-31, or None for any other text."""
    try:
        return date.fromisoformat(day).toordinal() if re.fullmatch(r"\d+-\d+-\d+", day) else None
    except ValueError:
        return None


def daily_seed(day: str, game: str) -> str:
    return f"{DAILY_SEED}{day}:{game}"


def day_of_seed(seed: str, game: str) -> str | None:
    """The date whose deal of `game` has this seed, if there is one."""
    day = seed.removeprefix(DAILY_SEED).partition(":")[0]
    return day if seed == daily_seed(day, game) and day_number(day) else None


def calendar(matches: Iterable[MatchSummary]) -> dict[str, Day]:
    """Each date whose deal has a finished try. After two histories join, the earliest counts."""
    days: dict[str, Day] = {}
    for match in sorted(matches, key=lambda match: match.started_ms):
        if match.daily:
            day, result = days.setdefault(match.daily, Day()), match.result
            day.earned |= result.ending == "played"
            if not day.games.setdefault(match.game) and not match.practice:
                first = FirstTry(match.id, result.outcomes[0], result.ending, match.played_ms)
                day.games[match.game] = first
    return days


def daily_streak(matches: Iterable[MatchSummary], today: int, now_ms: int) -> Streak:
    """Winning is not needed, but resigning earns nothing."""
    plays = (
        DailyPlay(day, match.started_ms)
        for match in matches
        if match.daily and match.result.ending == "played" and (day := day_number(match.daily))
    )
    return streak(plays, today, now_ms)
