"""What every pair of Split hands is worth, by value iteration.

Three cards make one of 455 hands once suits and order are dropped, so a player's position is one
of 455 x 455 pairs. A pair is worth its owner's points at the end of the round less the mean of the
rivals' points. The rivals are average ones, who grow more dangerous with each turn they have had,
so there is one table for each such stage.

Nothing here multiplies matrices, so BLAS never starts work on other cores.
"""

import threading
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..rules import Style, split_points

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.intp]

HANDS = list(combinations_with_replacement(range(13), 3))
HAND_INDEX: dict[tuple[int, ...], int] = {hand: index for index, hand in enumerate(HANDS)}
SIZE = len(HANDS)
TOTAL: Ints = np.array([sum(hand) for hand in HANDS])
# SWAPS[place, hand, value] is the hand after the card at `place` is swapped for one of `value`.
SWAPS: Ints = np.array(
    [
        [
            [HAND_INDEX[tuple(sorted((*hand[:at], new, *hand[at + 1 :])))] for new in range(13)]
            for hand in HANDS
        ]
        for at in range(3)
    ]
)
_COUNTS = np.array([[hand.count(value) for hand in HANDS] for value in range(13)], np.float32)

# These were measured on `greedy`, and are indexed by the turns it has had in the round. HAZARD is
# the chance that its next turn splits, and HELD is what it would score without a split.
HAZARD = {
    "standard": (0.145, 0.237, 0.285, 0.324, 0.334, 0.338),
    "original": (0.149, 0.266, 0.368, 0.434, 0.485, 0.5),
}
HELD = {
    "standard": (8.6, 21.7, 30.7, 35.6, 38.0, 39.5),
    "original": (1.6, 6.2, 10.9, 14.1, 16.4, 18.0),
}
SPLIT_POINTS = 38.0
LAST_STAGE = 5
# The last stage leads back to itself, so it is solved by repeating. Each pass shrinks the error by
# the chance that a round ends.
_PASSES = 10
# Careful discards make a rival's split this much less likely than it was measured to be.
_DEFENCE = 0.9


@dataclass(frozen=True)
class _Rivals:
    """The other players, when each has had some number of turns."""

    hazard: float
    """The chance that one of them splits in its next turn."""
    if_i_split: float
    """Their mean points if I split now."""
    if_they_split: float
    """Their mean points if one of them splits before my next turn."""


def _rivals_at(style: Style, count: int, stage: float) -> _Rivals:
    """The model of `count` rivals who have had `stage` turns on average."""
    hazard = at_stage(HAZARD[style], stage)
    held, next_held = at_stage(HELD[style], stage), at_stage(HELD[style], stage + 1)
    if style == "original":  # Everyone gets one more turn.
        if_i_split = bystander = hazard * SPLIT_POINTS + (1 - hazard) * next_held
    else:
        if_i_split, bystander = held, (held + next_held) / 2
    if_they_split = (SPLIT_POINTS + (count - 1) * bystander) / count
    return _Rivals(hazard * _DEFENCE, if_i_split, if_they_split)


def at_stage(by_stage: tuple[float, ...], stage: float) -> float:
    """A figure that was measured at whole stages, read at any stage."""
    low = min(int(stage), LAST_STAGE - 1)
    return by_stage[low] + (by_stage[low + 1] - by_stage[low]) * min(stage - low, 1)


@dataclass(frozen=True)
class Tables:
    """The solved values. Each array is indexed by a pair of hands, `first * SIZE + second`.

    A pair is valued as it stands at the end of a turn.
    """

    points: Floats
    split: Floats
    """The points of a split, and 0 for any other pair."""
    caught: Floats
    """The points to expect if a rival splits next."""
    prospects: Floats
    """By stage and then by pair, the points if caught that would be as good as playing on.

    It is 0 for a split, which can't play on.
    """


_lock = threading.Lock()
_solved: dict[tuple[Style, int], Tables] = {}


def tables_for(style: Style, seats: int) -> Tables:
    """The tables for such a match, solved on first use. Safe to call from any thread."""
    # Only solving takes the lock, so a match whose tables are ready never waits for another's.
    if (style, seats) not in _solved:
        with _lock:
            if (style, seats) not in _solved:
                _solved[style, seats] = _solve(style, seats - 1)
    return _solved[style, seats]


def _solve(style: Style, count: int) -> Tables:
    by_totals = [[float(split_points(a, b, style)) for b in range(37)] for a in range(37)]
    points = np.array(by_totals, np.float32)[TOTAL[:, None], TOTAL]
    split = (TOTAL[:, None] == TOTAL) & (TOTAL % 2 == 1)
    chances = np.maximum(4 - _COUNTS[:, :, None] - _COUNTS[:, None, :], 0)
    chances /= chances.sum(axis=0)
    caught = _before_turn(points, chances) if style == "original" else points
    prospects = np.empty((LAST_STAGE + 1, SIZE, SIZE), np.float32)
    later = points - np.float32(_rivals_at(style, count, LAST_STAGE).if_they_split)
    for stage in (*[LAST_STAGE] * _PASSES, *reversed(range(LAST_STAGE))):
        rivals = _rivals_at(style, count, stage)
        goes_on = (1 - rivals.hazard) ** count
        playing = (1 - goes_on) * (caught - rivals.if_they_split)
        playing += goes_on * _before_turn(later, chances)
        later = np.where(split, points - rivals.if_i_split, playing)
        prospects[stage] = np.where(split, 0, playing + rivals.if_they_split)
    by_stage = prospects.reshape(len(prospects), -1)
    return Tables(points.ravel(), (points * split).ravel(), caught.ravel(), by_stage)


def _before_turn(after: Floats, chances: Floats) -> Floats:
    """What each pair is worth before a well-played turn, given the worth of each after it."""
    best = np.empty_like(chances)
    for value in range(13):
        in_first = after[SWAPS[:, :, value]].max(axis=0)
        # The two hands are alike, so swaps in the second are those in the first, transposed.
        np.maximum(np.maximum(in_first, after), in_first.T, out=best[value])
    from_pile = np.einsum("vab,vab->ab", best, chances)
    worth: Floats = np.einsum("vab,vab->ab", np.maximum(best, from_pile, out=best), chances)
    return worth
