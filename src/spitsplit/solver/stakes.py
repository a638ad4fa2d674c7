"""What each way of ending a round does to a seat's chance of winning the match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from .rivals import Rival
from .tables import Floats

# With `left` points between the leader and the target, a lead of _LUCK * sqrt(left + _LAST_ROUND)
# multiplies the odds by e. The seat expects to gain _EDGE on its rivals for each point left.
_LUCK, _LAST_ROUND, _EDGE = 2.2, 33, 0.15
# Once the target is reached, only the error in a rival's estimated points blurs who has won.
_BLUR = 2
# Each point of margin counts as this much chance too, so a match that is decided is played well.
_CHANCE_PER_POINT = 0.0005
# A split that is all but sure to win the match gets a bonus, so it is not put off for more points.
_SURE, _SURE_WIN_BONUS = 0.99, 50 * _CHANCE_PER_POINT

# A rival's points are known only roughly, so chances are averaged over evenly likely errors. Each
# rival goes through them in an order of its own, which keeps the rivals' errors unrelated.
_ERRORS = np.array([NormalDist(0, 12.4).inv_cdf((at + 0.5) / 23) for at in range(23)])
_ERRORS_BY_RIVAL = _ERRORS[np.outer((1, 7, 10, 4), np.arange(1, 24)) % 23]
# The seat's own points, when the round goes on beyond its next turn, stray from the estimate too.
_OWN_ERRORS = np.array([[-7.5], [0], [7.5]])
_MOST_POINTS, _POINTS_STEP = 72, 4
_TRIAL_GIFT = 6


@dataclass(frozen=True)
class Stakes:
    """The worth of each ending, as a curve over the seat's own `points` in this round.

    Worth is the chance of winning the match, scaled so that the best ending and the worst lie as
    far apart as they do in points. Far from the target, it is close to the margin in points.
    """

    points: Floats
    split_now: Floats
    caught_by_next: Floats
    caught_by_other: Floats
    split_next_turn: Floats
    later: Floats
    gift_cost: float
    """The worth that is lost for each point that the next player gains."""

    def worth(self, curve: Floats, points: Floats) -> Floats:
        return np.interp(points, self.points, curve)


@lru_cache(maxsize=16)  # A turn's draw, its discard and their hints all have the same stakes.
def stakes_of(needs: tuple[float, ...], now: tuple[Rival, ...], then: tuple[Rival, ...]) -> Stakes:
    """The stakes for a seat whose rivals are as `now`, and will be as `then` at its next turn.

    `needs` has the points that each player lacks to reach the target, in the order of play.
    """
    first, *others = now
    later = _if_one_splits(then)
    endings = np.array(
        [
            [rival.caught for rival in now],
            [first.split, *(rival.caught for rival in others)],
            [first.caught_later, *_if_one_splits(others)],
            [rival.caught for rival in then],
            later,
            [later[0] + _TRIAL_GIFT, *later[1:]],
        ]
    )
    # The chance jumps where the seat reaches the target, so the curves get a point on each side.
    jump = [needs[0] - 0.001, needs[0]] if needs[0] < _MOST_POINTS else []
    points = np.array(sorted({*range(0, _MOST_POINTS + 1, _POINTS_STEP), *jump}), float)
    margins = points - endings.mean(axis=1, keepdims=True)
    chances = _win_chances(needs, points, endings)
    curves = chances + _CHANCE_PER_POINT * margins
    curves[0, (points >= needs[0]) & (chances[0] > _SURE)] += _SURE_WIN_BONUS
    curves *= np.ptp(margins) / np.ptp(curves)
    split_now, by_next, by_other, split_next_turn, plain, gifted = curves
    blurred = np.interp(points + _OWN_ERRORS, points, plain).mean(axis=0)
    usual = (points >= 20) & (points <= 50)
    gift_cost = float((plain - gifted)[usual].mean()) / _TRIAL_GIFT
    return Stakes(points, split_now, by_next, by_other, split_next_turn, blurred, gift_cost)


def _if_one_splits(rivals: Sequence[Rival]) -> list[float]:
    """Each rival's mean points if one of them splits, and it is as likely to be any."""
    count = len(rivals)
    return [(r.split + (count - 1) * (r.caught + r.caught_later) / 2) / count for r in rivals]


def _win_chances(needs: Sequence[float], points: Floats, endings: Floats) -> Floats:
    """The chance of winning for each ending, a row of rivals' points, and each of own `points`."""
    # Scores are counted from the target. The axes are rival, ending, error and own points.
    errors = _ERRORS_BY_RIVAL[: len(needs) - 1, None]
    gained = np.maximum(endings.T[..., None] + errors, 0)
    theirs = gained[..., None] - np.reshape(needs[1:], (-1, 1, 1, 1))
    mine = points - needs[0]
    left = np.maximum(-np.maximum(theirs.max(axis=0), mine), 0)
    luck = np.where(left > 0, _LUCK * np.sqrt(left + _LAST_ROUND), _BLUR)
    odds_against = np.exp((theirs - (mine + _EDGE * left)) / luck).sum(axis=0)
    chances: Floats = (1 / (1 + odds_against)).mean(axis=1)
    return chances
