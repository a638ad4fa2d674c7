"""Many matches, on as many cores as asked, and what they add up to."""

import hashlib
import math
import signal
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, redirect_stdout
from fractions import Fraction
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import NormalDist

from msgspec import Struct

from ..own_bots.errors import BotFailed
from ..records import MatchResult
from ..rules import SpitSplitError
from .contest import Contest, Endless

_Z = NormalDist().inv_cdf(0.975)
_LARGEST_BATCH = 20
_BATCHES_AT_ONCE = 2000  # A pool takes in all the work that it is given before it returns any.

Outcomes = Counter[MatchResult]


class MatchFailed(SpitSplitError):
    """A match that a bot spoiled. A series with `seed` begins with that same match."""

    def __init__(self, why: str, seed: int) -> None:
        super().__init__(why, seed)
        self.why = why
        self.seed = seed


class Share(Struct, frozen=True):
    """A seat's share of the wins, and its 95% interval. Seats that draw divide one win."""

    wins: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.wins:.1%} ({self.low:.1%} to {self.high:.1%})"


def share_of(wins: float, matches: int) -> Share:
    """Wilson's interval, which unlike the usual one stays honest near 0% and 100%."""
    share, weight = wins / matches, _Z**2 / matches
    middle = (share + weight / 2) / (1 + weight)
    half = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Share(share, max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half)))


def match_seed(seed: int, number: int) -> int:
    """The seed of match `number`, from 0. Series with neighbouring seeds share no match."""
    if number == 0:
        return seed
    return int.from_bytes(hashlib.sha256(f"{seed}:{number}".encode()).digest()[:6])


def run_series(
    contest: Contest,
    matches: int,
    seed: int,
    *,
    jobs: int = 1,
    records: Path | None = None,
    progress: Callable[[int], None] | None = None,
) -> list[Share]:
    """Each seat's share of `matches` matches. `progress` is told how many more are done."""
    play = partial(_play_batch, contest, seed, records, len(str(matches)))
    outcomes = Outcomes()
    with closing(_batches(play, matches, min(jobs, matches))) as batches:
        for batch in batches:
            outcomes += batch
            if progress:
                progress(batch.total())
    return [_seat_share(outcomes, seat) for seat in range(len(contest.players))]


def _seat_share(outcomes: Outcomes, seat: int) -> Share:
    wins = Fraction()
    for result, count in outcomes.items():
        if result.outcomes[seat] == "win":
            wins += count
        elif result.outcomes[seat] == "draw":
            wins += Fraction(count, result.outcomes.count("draw"))
    return share_of(float(wins), outcomes.total())


def _batches(
    play: Callable[[range], Outcomes], matches: int, jobs: int
) -> Generator[Outcomes, None, None]:
    """Results in the order of the matches, so that the same failure is always the one reported."""
    size = max(1, min(_LARGEST_BATCH, matches // (jobs * 8)))
    starts = range(0, matches, size)

    def work(some: range) -> Iterator[range]:
        return (range(start, min(start + size, matches)) for start in some)

    if jobs == 1:
        yield from map(play, work(starts))
        return
    # Spawned, since a fork would copy the progress bar's thread. Ctrl-C ends a worker in silence.
    pool = ProcessPoolExecutor(
        jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
    )
    try:
        for at in range(0, len(starts), _BATCHES_AT_ONCE):
            yield from pool.map(play, work(starts[at : at + _BATCHES_AT_ONCE]))
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(
    contest: Contest, seed: int, records: Path | None, digits: int, numbers: range
) -> Outcomes:
    outcomes = Outcomes()
    for number in numbers:
        own_seed = match_seed(seed, number)
        try:
            with redirect_stdout(sys.stderr):  # What a bot prints must not get into the results.
                result, record = contest.play(own_seed)
        except (BotFailed, Endless) as error:
            raise MatchFailed(str(error), own_seed) from error
        outcomes[result] += 1
        if records:
            record.save(records / f"{contest.game}-{seed}-{number + 1:0{digits}}.jsonl")
    return outcomes
