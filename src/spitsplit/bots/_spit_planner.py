"""The Spit expert's choice of card, from the face-up cards and those that it saw go to the centre.

It looks four actions ahead, at the race for the centre piles, and counts the cards that it expects
to gain on the opponent. The weights are in such cards. They were fitted by policy gradient in
simulated matches against `random`, and their terms are the most useful of about a hundred.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TypeAlias

from ..rules import RANKS, Action, Card, Flip, Move, Play, Side, SpitView
from ._planner import EMPTY, RANK, followers

_DEPTH = 4
# Where nearly every card fits another, a full search would take too long, and a short one is used.
_MOST_POSITIONS = 150
_SHORT_DEPTH = 2

# How the search pictures the race. These three are estimates, and were not fitted.
_FADE = 0.9  # Each later play is less certain, and counts for less.
_HEAD_START = 0.8  # The chance of acting next for a seat that the last action did not interrupt.
_WAYS = 2.5  # An opponent who can fill a space has about this many ways, beside their plays.

# What a play adds to its worth of one card, for either seat.
_TWIN = 0.37  # Another card of its rank stays, so the same centre cards can still be answered.
_LINK = -0.27  # For each pair of neighbouring ranks that it breaks up, as those make runs.
_SURPRISE = -0.17  # For each card that the other seat has turned up by then, and might play first.

# What the position at the end of the search is worth.
_ON_TOP = 0.85  # For a seat that has gone out, or that still has a play.
# A slap is a coin toss, so uneven piles are a gamble. This is the cost of their difference squared.
_UNEVEN = -0.0175
# That cost grows by this share for each card that we own more than the opponent, and shrinks for
# each card fewer. A lost slap hurts most when it gives the opponent a one-pile round to win in.
_CAUTION = 0.08

# What only the action that is being chosen adds.
_STRANDED = 0.06  # For each card that it could have been played on, and that has gone.
_UNCOVERS = 0.07  # It uncovers a card.
_RUN_CAN_WAIT = -0.15  # The play starts a run, which the search tends to overrate.
_ON_LARGER = -0.015  # For each card by which the play's pile is the larger.
_TIDIES = 0.12  # A move or a flip shows one more card before any centre card is covered.
_CONTESTED = -0.25  # But it gives way, if both seats could play on the same pile.

# A top card: its rank, and how many cards lie under it.
_Top: TypeAlias = tuple[int, int]


def best_spit_move(view: SpitView, moves: Sequence[Action], gone: Collection[Card]) -> Action:
    """The best of `moves`, which are legal in `view`. `gone` are cards seen in the centre."""
    try:
        return max(moves, key=_Search(view, gone, _DEPTH).worth)
    except _TooManyPositions:
        return max(moves, key=_Search(view, gone, _SHORT_DEPTH).worth)


class _TooManyPositions(Exception):
    """A search has passed `_MOST_POSITIONS`, which a short one can't."""


class _Hand:
    """What a seat could play at some point in the search. Cards turned up since are unknown."""

    def __init__(
        self, fit: list[list[int]], tops: list[_Top], down: int, spaces: int, turned: int = 0
    ) -> None:
        self._fit = fit
        self._tops = tops
        self._down = down
        self._spaces = spaces
        self.turned = turned
        """How many unknown cards it has turned up since the search began."""
        self.is_out = not (tops or down or turned)
        self.can_tidy = spaces > 0 and down > 0
        self._ranks = [rank for rank, _ in tops]
        self.answers = {top for rank in self._ranks for top in fit[rank]}
        """The centre cards that this hand can play on."""
        self._plays: dict[int, list[tuple[int, float, _Hand]]] = {}
        self._after: dict[_Top, tuple[int, float, _Hand]] = {}

    def plays(self, top: int) -> list[tuple[int, float, "_Hand"]]:
        """Each play on the centre card `top`."""
        if top not in self._plays:
            self._plays[top] = [self.play(own) for own in self._tops if own[0] in self._fit[top]]
        return self._plays[top]

    def play(self, own: _Top) -> tuple[int, float, "_Hand"]:
        """The card's rank, what playing it is worth, and the hand that is left."""
        if own not in self._after:
            rank, under = own
            tops = self._tops.copy()
            tops.remove(own)
            turns = under > 0
            spaces = self._spaces + (not turns)
            rest = _Hand(self._fit, tops, self._down - turns, spaces, self.turned + turns)
            links = sum(other in rest._ranks for other in self._fit[rank])
            self._after[own] = rank, 1 + (_TWIN if rank in rest._ranks else _LINK * links), rest
        return self._after[own]

    def chance_to_be_next(self, *unchanged: int) -> float:
        """After an action of the other seat's, which left the centre cards `unchanged`."""
        return _HEAD_START if self.can_tidy or not self.answers.isdisjoint(unchanged) else 0.5

    @cached_property
    def tidied(self) -> "_Hand":
        """The hand after a move to a space, or a flip."""
        return _Hand(self._fit, self._tops, self._down - 1, self._spaces - 1, self.turned + 1)


def _tops(side: Side) -> dict[Card, _Top]:
    piles = zip(side.up, side.down, strict=True)
    return {up[-1]: (RANK[up[-1][0]], down + len(up) - 1) for up, down in piles if up}


def _hand(side: Side, fit: list[list[int]]) -> _Hand:
    tops = list(_tops(side).values())
    return _Hand(fit, tops, side.stock - len(tops), side.up.count(()))


class _Search:
    """Rates the moves of one view."""

    def __init__(self, view: SpitView, gone: Collection[Card], depth: int) -> None:
        self._depth = depth
        seat = view.seat or 0
        own, other = view.sides[seat], view.sides[1 - seat]
        self._fit = followers(view.rules.wrap, view.rules.same_rank)
        self._own = _tops(own)
        self._mine, self._theirs = _hand(own, self._fit), _hand(other, self._fit)
        self._centre = [RANK[top[0]] if top else EMPTY for top in view.tops]
        self._gone = [RANK[card[0]] for card in gone]
        self._slaps = view.rules.round_end == "slap" and not view.one_pile
        self._lead = view.sizes[0] - view.sizes[1]
        behind = own.stock + own.spit - other.stock - other.spit
        self._uneven = _UNEVEN * (1 + _CAUTION * behind) if self._slaps else 0.0
        self._known: dict[tuple[object, ...], float] = {}

    def worth(self, move: Action) -> float:
        if isinstance(move, Play):
            return self._play_worth(move)
        assert isinstance(move, Move | Flip)
        mine, theirs, (left, right) = self._mine, self._theirs, self._centre
        first = 1 - theirs.chance_to_be_next(left, right)
        worth = self._race(mine.tidied, theirs, left, right, self._lead, first, self._depth, 1.0)
        uncovers = isinstance(move, Flip) or self._own[move.card][1] > 0
        contested = bool({left, right} & mine.answers & theirs.answers)
        return worth + _TIDIES + _UNCOVERS * uncovers + _CONTESTED * contested

    def _play_worth(self, play: Play) -> float:
        own = self._own[play.card]
        rank, gain, rest = self._mine.play(own)
        theirs, beside = self._theirs, self._centre[1 - play.pile]
        lead = -self._lead if play.pile else self._lead
        first = 1 - theirs.chance_to_be_next(beside)
        fit = self._fit[rank]
        usually_gone = len(self._gone) * len(fit) / len(RANKS)
        return (
            gain
            + self._race(rest, theirs, rank, beside, lead + 1, first, self._depth - 1, _FADE)
            + _STRANDED * (sum(map(self._gone.count, fit)) - usually_gone)
            + _UNCOVERS * (own[1] > 0)
            + _RUN_CAN_WAIT * (rank in rest.answers)
            + _ON_LARGER * lead * self._slaps
        )

    def _race(
        self,
        mine: _Hand,
        theirs: _Hand,
        one: int,
        other: int,
        lead: int,
        first: float,
        depth: int,
        weight: float,
    ) -> float:
        """The cards that we expect to gain. We play our best, and the opponent plays at random.

        The pile topped by `one` has `lead` more cards than that topped by `other`. If both seats
        can act, we do so first with the chance `first`. A play now counts `weight` times its worth.
        """
        we_can = one in mine.answers or other in mine.answers
        they_can = one in theirs.answers or other in theirs.answers
        if mine.is_out or theirs.is_out:
            return self._uneven * lead**2 + weight * _ON_TOP * (mine.is_out - theirs.is_out)
        if not (depth and (we_can or they_can)):
            return self._uneven * lead**2 + weight * _ON_TOP * (we_can - they_can)
        key = (mine, theirs, one, other, lead, first, depth)
        if key in self._known:
            return self._known[key]
        if len(self._known) > _MOST_POSITIONS:
            raise _TooManyPositions
        depth, later = depth - 1, weight * _FADE
        ours, others = [], []
        for top, beside, ahead in ((one, other, lead + 1), (other, one, 1 - lead)):
            if top in mine.answers:
                then = 1 - theirs.chance_to_be_next(beside)
                for rank, gain, rest in mine.plays(top):
                    future = self._race(rest, theirs, rank, beside, ahead, then, depth, later)
                    ours.append(future + weight * (gain + _SURPRISE * theirs.turned))
            if top in theirs.answers:
                then = mine.chance_to_be_next(beside)
                for rank, gain, rest in theirs.plays(top):
                    future = self._race(mine, rest, rank, beside, ahead, then, depth, later)
                    others.append(future - weight * (gain + _SURPRISE * mine.turned))
        total, choices = sum(others), float(len(others))
        if theirs.can_tidy:
            then = mine.chance_to_be_next(one, other)
            total += _WAYS * self._race(mine, theirs.tidied, one, other, lead, then, depth, weight)
            choices += _WAYS
        if not choices:
            worth = max(ours)
        elif not ours:
            worth = total / choices
        else:
            worth = first * max(ours) + (1 - first) * total / choices
        self._known[key] = worth
        return worth
