"""A streak survives midnight, travel and wrong clocks, and ends when days are really missed."""

from datetime import date
from itertools import accumulate
from random import Random

import pytest

from spitsplit.history.streak import DAY_MS, DailyPlay, Streak, streak

HOUR = DAY_MS // 24
START = date(2027, 1, 1).toordinal()
each_seed = pytest.mark.parametrize("seed", range(5))


def local(day, hour, zone=0):
    """A play at that hour of the player's own day."""
    return DailyPlay(day, int(day * DAY_MS + (hour - zone) * HOUR))


def seen_after(plays):
    return streak(plays, plays[-1].day, plays[-1].started_ms + HOUR)


def every_day(chance, count):
    return [local(START + at, chance.uniform(0, 24)) for at in range(count)]


def test_a_streak_waits_until_the_end_of_the_next_day():
    plays = [local(START, 0.1), local(START + 1, 0.1)]
    assert streak([], START, 0) == Streak(0, 0)
    assert streak(plays, START + 2, local(START + 2, 23.9).started_ms) == Streak(2, 2)
    assert streak(plays, START + 3, local(START + 3, 0.1).started_ms) == Streak(0, 2)


def test_a_date_skipped_by_flying_from_los_angeles_to_sydney_is_not_missed():
    assert seen_after([local(START, 8, zone=-8), local(START + 2, 20, zone=11)]) == Streak(2, 2)


@each_seed
def test_each_local_date_counts_once_in_any_zone_and_order(seed):
    chance = Random(seed)
    for count in range(1, 40):
        days = [*range(START, START + count), *chance.choices(range(START, START + count), k=3)]
        plays = [local(day, chance.uniform(0, 24), chance.randint(-12, 14)) for day in days]
        now = max(play.started_ms for play in plays)
        assert streak(chance.sample(plays, len(plays)), max(days), now) == Streak(count, count)


@each_seed
def test_a_traveller_who_plays_daily_by_their_own_watch_keeps_every_date(seed):
    chance = Random(seed)
    for count in range(1, 40):
        gaps = [chance.randint(8 * HOUR, 40 * HOUR) for _ in range(count)]
        times = accumulate(gaps, initial=START * DAY_MS)
        plays = [DailyPlay((at + chance.randint(-12, 14) * HOUR) // DAY_MS, at) for at in times]
        assert seen_after(plays).days == len({play.day for play in plays})


@each_seed
@pytest.mark.parametrize("wrong", ["device", "server", "static site"])
def test_days_played_with_a_wrong_clock_still_count(seed, wrong):
    chance = Random(seed)
    for count in range(5, 40):
        plays = every_day(chance, count)
        error = chance.choice([-20_000, -9000, 60, 365, 4000])
        first = chance.randrange(1, count - 3)
        for at in range(first, first + chance.randint(1, 3)):
            day = plays[at].day + error * (wrong != "server")
            plays[at] = DailyPlay(day, plays[at].started_ms + error * DAY_MS * (wrong != "device"))
        assert seen_after(plays) == Streak(count, count)


@each_seed
def test_looking_with_a_wrong_clock_shows_the_streak(seed):
    plays = every_day(Random(seed), 10)
    now, reset = plays[-1].started_ms + HOUR, date(2001, 1, 1).toordinal()
    assert streak(plays, START + 4000, now) == Streak(10, 10)
    assert streak(plays, START + 9, 0) == Streak(10, 10)
    assert streak(plays, reset, reset * DAY_MS) == Streak(10, 10)


@each_seed
def test_two_days_without_a_match_end_a_streak(seed):
    chance = Random(seed)
    for count in range(4, 40):
        plays, gap = every_day(chance, count), chance.randrange(1, count - 2)
        after = count - gap - 2
        assert seen_after(plays[:gap] + plays[gap + 2 :]) == Streak(after, max(gap, after))
