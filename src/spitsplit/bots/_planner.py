"""The levels' choice of card, and the expert's in Speed, from the face-up cards alone.

The planner looks a few plays ahead from each move. It assumes that when both seats can play, either
is equally likely to be first. A few rules of thumb cover what the search can't see. Their weights
are in cards gained on the opponent, and were fitted by playing against `random`. They must stay
as they are, because the levels never change.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from ..rules import RANKS, Action, Card, Flip, Move, Play, SpeedView, SpitView, fits

RaceView: TypeAlias = SpitView | SpeedView

_DEPTH = 4
_FADE = 0.85  # Each play turns up an unknown card, so later plays count for less.
_STEALS = 1.7  # For each card of the opponent's run that the play cuts off.
_OPENS = -0.8  # For each card of the run that it gives them.
_DIGS = 0.19  # For each face-down card under it, since a deep pile is slow to clear last.
_TWIN = 0.95  # Another card of its rank stays, so the same centre cards can still be answered.
_UNEVEN = -0.12  # For each card by which its pile is the larger: even piles make a slap harmless.
_TIDIES = -0.85  # A move costs as much time as a play and sheds nothing.
_UNCOVERS = 0.27  # For each card face down under the one moved.

RANK = {rank: index for index, rank in enumerate(RANKS)}
EMPTY = len(RANKS)


def own_cards(view: RaceView) -> list[Card]:
    """The cards that the view's seat can see and could play, if they fitted."""
    if isinstance(view, SpeedView):
        return [card for card in view.hand if card]
    return _top_cards(view, view.seat or 0)


def _top_cards(view: SpitView, seat: int) -> list[Card]:
    return [cards[-1] for cards in view.sides[seat].up if cards]


def best_move(view: RaceView, moves: Sequence[Action]) -> Action:
    """The best of `moves`, which are plays, moves and flips that are legal in `view`."""
    return max(moves, key=_Position(view).worth)


@cache
def followers(wrap: bool, same_rank: bool) -> list[list[int]]:
    """For each rank on top of a centre pile, and last for an empty one, the ranks that fit."""
    return [
        [RANK[rank] for rank in RANKS if fits(rank + "S", top, wrap=wrap, same_rank=same_rank)]
        for top in (*(rank + "H" for rank in RANKS), None)
    ]


def _count(cards: Sequence[Card]) -> list[int]:
    counts = [0] * len(RANKS)
    for card in cards:
        counts[RANK[card[0]]] += 1
    return counts


class _Position:
    """A view as ranks. In Speed the opponent's cards are hidden, so they count as none."""

    def __init__(self, view: RaceView) -> None:
        self._followers = followers(view.rules.wrap, view.rules.same_rank)
        self._tops = [RANK[top[0]] if top else EMPTY for top in view.tops]
        self._mine = _count(own_cards(view))
        self._under: dict[Card, int] = {}
        self._lead = 0  # How many more cards centre pile 0 has than pile 1, where that matters.
        if isinstance(view, SpeedView):
            self._theirs = _count(())
            return
        seat = view.seat or 0
        self._theirs = _count(_top_cards(view, 1 - seat))
        side = view.sides[seat]
        self._under = {up[-1]: down for up, down in zip(side.up, side.down, strict=True) if up}
        if view.rules.round_end == "slap" and not view.one_pile:
            self._lead = view.sizes[0] - view.sizes[1]

    def worth(self, move: Action) -> float:
        if isinstance(move, Play):
            return self._play_worth(move)
        assert isinstance(move, Move | Flip)
        under = self._under[move.card] if isinstance(move, Move) else 1
        return self._race(self._tops[0], self._tops[1], _DEPTH) + _TIDIES + _UNCOVERS * under

    def _play_worth(self, play: Play) -> float:
        rank, mine = RANK[play.card[0]], self._mine
        mine[rank] -= 1
        worth = self._race(rank, self._tops[1 - play.pile], _DEPTH) + _TWIN * (mine[rank] > 0)
        mine[rank] += 1
        return (
            worth
            + _STEALS * self._their_run(self._tops[play.pile])
            + _OPENS * self._their_run(rank)
            + _DIGS * self._under.get(play.card, 0)
            + _UNEVEN * (-self._lead if play.pile else self._lead)
        )

    def _their_run(self, top: int) -> int:
        """The most cards in a row that the opponent could play on `top`."""
        theirs, longest = self._theirs, 0
        for rank in self._followers[top]:
            if theirs[rank]:
                theirs[rank] -= 1
                longest = max(longest, 1 + self._their_run(rank))
                theirs[rank] += 1
        return longest

    def _race(self, one: int, other: int, depth: int) -> float:
        """Our expected plays minus the opponent's, on these centre cards. They pick at random."""
        if not depth:
            return 0
        mine, theirs = self._mine, self._theirs
        ours: float | None = None
        total, choices = 0.0, 0
        for top, beside in ((one, other), (other, one)):
            for rank in self._followers[top]:
                if mine[rank]:
                    mine[rank] -= 1
                    gain = 1 + _FADE * self._race(rank, beside, depth - 1)
                    mine[rank] += 1
                    ours = gain if ours is None else max(ours, gain)
                if held := theirs[rank]:
                    theirs[rank] -= 1
                    total += held * (_FADE * self._race(rank, beside, depth - 1) - 1)
                    theirs[rank] += 1
                    choices += held
        if not choices:
            return ours or 0
        return total / choices if ours is None else (ours + total / choices) / 2
