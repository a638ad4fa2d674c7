"""How many days running a player has played the daily deal.

A streak is never stored, so looking at it with a wrong clock can't harm it. Each play has two
witnesses: the date of its deal, which the player's device chose, and the time at which its home saw
it begin. Two plays belong to one streak if either says so. The date covers a home with a wrong
clock, and the time covers a device with one, and a date that a traveller skipped.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct

DAY_MS = 24 * 3600 * 1000

# Plays on two days running in one place are never further apart than this.
_NEAR_MS = 2 * DAY_MS
# The world's time zones span three dates at once.
_ZONE_DAYS = 2
# This is 1 January 2020. A clock that shows an earlier day has been reset.
_EARLIEST_DAY = 737_425


class DailyPlay(Struct, frozen=True):
    """A daily deal that was played to its end. `day` is the ordinal of the deal's date."""

    day: int
    started_ms: int


class Streak(Struct, frozen=True):
    """The days in the streak that playing today would continue, and in the longest one."""

    days: int
    best: int


def streak(plays: Iterable[DailyPlay], today: int, now_ms: int) -> Streak:
    """The streak on the player's day `today`, when the home's clock shows `now_ms`."""
    plays = list(plays)
    days = {play.day for play in plays}
    if today < _EARLIEST_DAY:
        today = max(days, default=today)
    runs = _runs(days | {today}, [*plays, DailyPlay(today, now_ms)])
    # On the static site one clock is both witnesses. If it was wrong, nothing tells when those
    # deals were really played, so they are taken to have been on the latest days that were missed.
    lost = {day for day in days - runs[today] if not _EARLIEST_DAY <= day <= today + _ZONE_DAYS}
    if found := _missed_days(days - lost, today, len(lost)):
        days = (days - lost) | found
        runs = _runs(
            days | {today}, [*(p for p in plays if p.day in days), DailyPlay(today, now_ms)]
        )
    return Streak(len(runs[today] & days), max(len(run & days) for run in _distinct(runs)))


def _runs(days: set[int], plays: Sequence[DailyPlay]) -> dict[int, set[int]]:
    """For each of `days`, all the days of its streak."""
    in_time = pairwise(sorted(plays, key=lambda play: play.started_ms))
    links = [(day - 1, day) for day in sorted(days) if day - 1 in days]
    links += [(a.day, b.day) for a, b in in_time if b.started_ms - a.started_ms < _NEAR_MS]
    runs = {day: {day} for day in days}
    for one, other in links:
        if runs[one] is not runs[other]:
            small, large = sorted((runs[one], runs[other]), key=len)
            large |= small
            runs.update(dict.fromkeys(small, large))
    return runs


def _distinct(runs: dict[int, set[int]]) -> Iterable[set[int]]:
    return {id(run): run for run in runs.values()}.values()


def _missed_days(days: set[int], today: int, most: int) -> set[int]:
    """The days of the latest gaps before `today`, as long as `most` days fill them whole."""
    missed: set[int] = set()
    for later, earlier in pairwise([today, *sorted((d for d in days if d < today), reverse=True)]):
        if len(missed) + later - earlier - 1 > most:
            break
        missed.update(range(earlier + 1, later))
    return missed
