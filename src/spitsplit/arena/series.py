"""Many matches, on as many cores as asked, and what they add up to."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from statistics import NormalDist
from typing import Protocol

from msgspec import Struct

from ..own_bots.errors import BotFailed
from ..records import MatchResult
from ..rules import SpitSplitError
from .contest import Contest, Endless
from .workers import TaskFailed, Workers

Z = NormalDist().inv_cdf(0.975)
_LARGEST_BATCH = 20

Progress = Callable[[int], None]
"""Is told how many more matches are done."""


class MatchFailed(SpitSplitError):
    """A match that a bot spoiled. A series of `players` with `seed` begins with that same match."""

    def __init__(self, why: str, seed: int, players: tuple[str, ...]) -> None:
        super().__init__(why, seed, players)
        self.why = why
        self.seed = seed
        self.players = players


class Share(Struct, frozen=True):
    """A seat's share of the wins, and its 95% interval. Seats that draw divide one win."""

    wins: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.wins:.1%} ({self.low:.1%} to {self.high:.1%})"


def share_of(wins: float, matches: int) -> Share:
    """Wilson's interval, which unlike the usual one stays honest near 0% and 100%."""
    share, weight = wins / matches, Z**2 / matches
    middle = (share + weight / 2) / (1 + weight)
    half = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Share(share, max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half)))


def match_seed(seed: int, number: int) -> int:
    """The seed of match `number`, from 0. Series with neighbouring seeds share no match."""
    if number == 0:
        return seed
    return int.from_bytes(hashlib.sha256(f"{seed}:{number}".encode()).digest()[:6])


class Schedule(Protocol):
    """Matches that are numbered from 0."""

    @property
    def matches(self) -> int: ...

    def match(self, number: int) -> tuple[Contest, int, str]:
        """A match's terms, its seed and the name of its record."""


class Series(Struct, frozen=True):
    """One contest, played `matches` times."""

    contest: Contest
    matches: int
    seed: int

    def match(self, number: int) -> tuple[Contest, int, str]:
        name = f"{self.contest.game}-{self.seed}-{number + 1:0{len(str(self.matches))}}"
        return self.contest, match_seed(self.seed, number), name

    def shares(self, results: Iterator[MatchResult]) -> list[Share]:
        """Each seat's share of the wins."""
        counts = Counter(results).items()
        return [
            share_of(float(sum(n * credit(result, seat) for result, n in counts)), self.matches)
            for seat in range(len(self.contest.players))
        ]


def run_series(contest: Contest, matches: int, seed: int, *, jobs: int = 1) -> list[Share]:
    """Each seat's share of `matches` matches."""
    series = Series(contest, matches, seed)
    with Workers(min(jobs, matches)) as workers:
        return series.shares(play_all(series, workers))


def credit(result: MatchResult, seat: int) -> Fraction:
    """How much of the match's one win goes to `seat`."""
    outcome = result.outcomes[seat]
    return Fraction(0 if outcome == "loss" else 1, result.outcomes.count(outcome))


def play_all(
    schedule: Schedule,
    workers: Workers,
    records: Path | None = None,
    progress: Progress | None = None,
) -> Iterator[MatchResult]:
    """The result of each match in order, or MatchFailed for the first that a bot spoils."""
    numbers = range(schedule.matches)
    size = max(1, min(_LARGEST_BATCH, schedule.matches // (workers.jobs * 8)))
    batches = (numbers[start : start + size] for start in numbers[::size])
    try:
        for results in workers.map(partial(_play, schedule, records), batches):
            if progress:
                progress(len(results))
            yield from results
    except TaskFailed as error:
        contest, seed, _ = schedule.match(error.task)
        raise MatchFailed(error.why, seed, contest.players) from error


def _play(schedule: Schedule, records: Path | None, number: int) -> MatchResult:
    contest, seed, name = schedule.match(number)
    try:
        result, record = contest.play(seed)
    except (BotFailed, Endless) as error:
        raise MatchFailed(str(error), seed, contest.players) from error
    if records:
        record.save(records / f"{name}.jsonl")
    return result
