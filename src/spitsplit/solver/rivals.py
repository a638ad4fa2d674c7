"""What a seat can tell about its rivals from the cards that they took, passed over and threw away.

The numbers here were fitted to rounds against `greedy` and against strong play together, so that
they do not rest on one opponent's habits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..rules import VALUES, SplitView, Style, Turn
from .tables import HAZARD, HELD, SPLIT_POINTS, Floats, at_stage

# A card that was taken raises a rival's points by this much for each pip above the middle value.
_POINTS_PER_PIP = 0.9
# A rival who plays on after _USUAL_TURNS is probably holding out for more, and gains this much in
# each further turn, for _PATIENT_TURNS at most.
_POINTS_PER_LATE_TURN, _USUAL_TURNS, _PATIENT_TURNS = 1.7, 3, 12
# Corrections to the averages that the tables were solved with.
_HAZARD_FACTOR, _SPLIT_SHIFT, _HELD_SHIFT = 1.06, -1.0, -2.7
# A turn older than this says little about the cards that a rival holds now.
_TELLING_TURNS = 3

# Factors on the next player's chance to split with our discard. The extreme values fit fewer hands,
# and so does a value that the player has turned down.
_EXTREME, _UNWANTED = 0.9, 0.87
# Each pip of a discard gives the next player this many points, by the turns that it has had. At
# first almost any high card helps, and the values at either end are much alike.
_GIFT_PER_PIP = (0.85, 0.2, 0.05)
_PIPS = np.arange(13.0) - 6
_FIRST_PIPS = _PIPS.clip(-4, 4)


@dataclass(frozen=True)
class Rival:
    """An estimate of one other player."""

    stage: int
    """How many turns it has had."""
    hazard: float
    """The chance that its next turn splits."""
    split: float
    """Its points if it splits."""
    caught: float
    """Its points if another player splits first."""
    caught_later: float
    """The same, after one more turn of its own."""


def rivals_of(view: SplitView, turns_ahead: int = 0) -> tuple[Rival, ...]:
    """The rivals in their order of play, as they will be after `turns_ahead` more turns each."""
    return tuple(
        _estimate(view.rules.style, _turns_of(view, place), turns_ahead)
        for place in range(1, len(view.scores))
    )


def danger_by_value(view: SplitView) -> Floats:
    """For each value, the factor on the next player's hazard if that value is discarded."""
    factors = [_EXTREME, *[1.0] * 11, _EXTREME]
    for value in unwanted_values(view, _TELLING_TURNS):
        factors[value] *= _UNWANTED
    return np.array(factors)


def gift_by_value(view: SplitView) -> Floats:
    """For each value, the points that its discard gives the next player, beyond a middling card."""
    turns = min(len(_turns_of(view, 1)), len(_GIFT_PER_PIP) - 1)
    return _GIFT_PER_PIP[turns] * (_PIPS if turns else _FIRST_PIPS)


def unwanted_values(view: SplitView, turns: int = 1) -> set[int]:
    """The values that the next player threw away or passed over in its last `turns` turns."""
    seats, values = len(view.scores), set()
    for at in range(len(view.turns) - (seats - 1), -1, -seats)[:turns]:
        values.add(VALUES[view.turns[at].discarded])
        if view.turns[at].taken is None and at:
            values.add(VALUES[view.turns[at - 1].discarded])
    return values


def _turns_of(view: SplitView, place: int) -> Sequence[Turn]:
    """This round's turns of the player who sits `place` seats after the one to move."""
    seats = len(view.scores)
    return view.turns[(len(view.turns) + place) % seats :: seats]


def _estimate(style: Style, turns: Sequence[Turn], turns_ahead: int) -> Rival:
    stage = len(turns) + turns_ahead
    pips = sum(VALUES[turn.taken] - 6 for turn in turns[-_TELLING_TURNS:] if turn.taken)
    late_turns = min(max(stage - _USUAL_TURNS, 0), _PATIENT_TURNS)
    extra = _POINTS_PER_PIP * pips + _POINTS_PER_LATE_TURN * late_turns
    split = SPLIT_POINTS + _SPLIT_SHIFT + extra
    scale = 1 + (_HELD_SHIFT + extra) / SPLIT_POINTS
    hazard = at_stage(HAZARD[style], stage)
    caught, caught_later = (scale * at_stage(HELD[style], stage + more) for more in (0, 1))
    if style == "original":  # Whoever is caught gets one more turn.
        caught = caught_later = hazard * split + (1 - hazard) * caught_later
    return Rival(stage, hazard * _HAZARD_FACTOR, split, caught, caught_later)
