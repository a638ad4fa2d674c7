"""A round robin, in which every two bots play every deal from both seats."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import permutations
from typing import Any

from msgspec import Struct

from ..records import MatchResult
from .contest import Contest
from .series import Share, Z, credit, match_seed


class Standings(Struct, frozen=True):
    """Shares of the wins, with the bots in the order in which they were named."""

    overall: list[Share]
    against: list[list[Share | None]]
    """`against[a][b]` is a's share of its matches with b."""


class Tournament(Struct, frozen=True):
    """Each of `deals` seeds is played by every two of `players`, in both orders."""

    game: str
    players: tuple[str, ...]
    deals: int
    seed: int
    rules: dict[str, Any] = {}

    @property
    def seatings(self) -> list[tuple[int, int]]:
        """Who sits in seats 0 and 1 in each match of one deal."""
        return list(permutations(range(len(self.players)), 2))

    @property
    def matches(self) -> int:
        return self.deals * len(self.seatings)

    def contest(self, a: int, b: int) -> Contest:
        return Contest(self.game, (self.players[a], self.players[b]), self.rules, fixed_deals=True)

    def match(self, number: int) -> tuple[Contest, int, str]:
        seatings = self.seatings
        deal, place = divmod(number, len(seatings))
        a, b = seatings[place]
        name = f"{self.game}-{self.seed}-{deal + 1:0{len(str(self.deals))}}-{a + 1}v{b + 1}"
        return self.contest(a, b), match_seed(self.seed, deal), name

    def standings(self, results: Iterator[MatchResult]) -> Standings:
        """What the results of all the matches, in their order, add up to.

        The matches of one deal are not independent, so each deal gives one score to each figure.
        """
        bots, seatings = range(len(self.players)), self.seatings
        overall = [Counter[Fraction]() for _ in bots]
        against = {seating: Counter[Fraction]() for seating in seatings}
        for _ in range(self.deals):
            played = {seating: next(results) for seating in seatings}
            scores = {
                (a, b): (credit(played[a, b], 0) + credit(played[b, a], 1)) / 2 for a, b in seatings
            }
            for seating, score in scores.items():
                against[seating][score] += 1
            for a in bots:
                total = sum((scores[a, b] for b in bots if b != a), Fraction())
                overall[a][total / (len(bots) - 1)] += 1
        return Standings(
            [share_of_deals(counts) for counts in overall],
            [[share_of_deals(against[a, b]) if a != b else None for b in bots] for a in bots],
        )


def share_of_deals(scores: Mapping[Fraction, int]) -> Share:
    """The mean score of a deal and its 95% interval, from how many deals had each score.

    This is the normal interval after adding about two lost deals and two won ones, as Agresti and
    Coull do for single trials. Without those, deals that all scored alike would claim certainty.
    """
    deals = sum(scores.values())
    total = sum(score * count for score, count in scores.items())
    squares = sum(score**2 * count for score, count in scores.items())
    padded = deals + Z**2
    middle = (total + Z**2 / 2) / padded
    half = Z * math.sqrt(((squares + Z**2 / 2) / padded - middle**2) / padded)
    half += 1 / (4 * deals)  # Wins are whole, so each end moves out by half a match of two bots.
    return Share(float(total / deals), max(0.0, middle - half), min(1.0, middle + half))
