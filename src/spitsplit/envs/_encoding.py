"""Views and actions as numbers. Every environment and `PolicyBot` get theirs from here."""

import operator
from abc import ABC, abstractmethod
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..rules import (
    RANKS,
    RANKS_BY_VALUE,
    TURNS_EACH,
    Action,
    Card,
    Discard,
    Draw,
    Flip,
    IllegalAction,
    Move,
    Play,
    SpeedView,
    SpitView,
    SplitView,
    Take,
    View,
    handicap_cards,
    split_totals,
)

Observation: TypeAlias = dict[str, NDArray[Any]]

WAIT = 0
_STOCKS = 5
_PLAY, _MOVE, _FLIP, _TAKE = 1, 11, 36, 41


def observe(view: View) -> Observation:
    """A seat's view as the PettingZoo environments give it: `observation` and `action_mask`."""
    encoding = _encoding_of(view)
    mask = np.zeros(encoding.action_count, np.int8)
    mask[list(encoding.actions(view))] = 1
    return {"observation": np.array(encoding.features(view), np.float32), "action_mask": mask}


def action_for(view: View, number: SupportsIndex) -> Action | None:
    """The action that `number` stands for in `view`, or None for waiting in a race.

    A masked number raises IllegalAction, one outside the action space raises ValueError, and
    anything but one integer raises TypeError.
    """
    encoding = _encoding_of(view)
    try:
        index = operator.index(number)
    except TypeError:
        raise TypeError(f"an action's number must be one integer, not {number!r:.60}") from None
    if index not in range(encoding.action_count):
        last = encoding.action_count - 1
        raise ValueError(f"{encoding.game} has no action {index}: its actions are 0 to {last}")
    legal = encoding.actions(view)
    if index not in legal:
        raise IllegalAction("not_allowed", f"action {index} is masked: see the action_mask")
    return legal[index]


def numbered_actions(view: View) -> dict[int, Action | None]:
    """What each number that the mask allows would do. None is waiting."""
    return _encoding_of(view).actions(view)


def spaces_of(view: View) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    """New observation and action spaces for the match that `view` is from."""
    example = observe(view)
    observations = spaces.Dict(
        observation=spaces.Box(0, 1, example["observation"].shape, np.float32),
        action_mask=spaces.Box(0, 1, example["action_mask"].shape, np.int8),
    )
    return observations, spaces.Discrete(len(example["action_mask"]))


def _encoding_of(view: View) -> "_Encoding":
    if type(view) not in _ENCODINGS:
        raise TypeError(f"a view is needed, such as game.view(0), not {view!r:.60}")
    if view.seat is None:
        raise ValueError("a spectator's view has no observation or actions: give a seat's")
    if not view.round:
        raise ValueError("no cards are dealt yet: call game.advance() first")
    return _ENCODINGS[type(view)]


class _Encoding(ABC):
    """How one game's views and actions become numbers. Only a seat's view is ever encoded."""

    game: str
    action_count: int

    @abstractmethod
    def features(self, view: Any) -> list[float]:
        """The view as numbers from 0 to 1. Every view of one match gives the same count."""

    @abstractmethod
    def actions(self, view: Any) -> dict[int, Action | None]:
        """The legal actions by their numbers. None is waiting."""


class _SpitEncoding(_Encoding):
    game = "spit"
    action_count = 43

    def features(self, view: SpitView) -> list[float]:
        me = view.seat or 0
        numbers = _centre_features(view, me)
        for seat in (me, 1 - me):
            side = view.sides[seat]
            for stock in range(_STOCKS):
                up, down = (side.up[stock], side.down[stock]) if stock < len(side.up) else ((), 0)
                numbers += (*_one_hot(up[-1] if up else None, RANKS), len(up) / 4, down / 10)
            numbers += (side.spit / 52, view.leader == seat)
        return [*numbers, view.phase == "take", view.one_pile]

    def actions(self, view: SpitView) -> dict[int, Action | None]:
        me = view.seat or 0
        stock_of = {up[-1]: stock for stock, up in enumerate(view.sides[me].up) if up}
        legal: dict[int, Action | None] = {WAIT: None}
        for action in view.legal_actions():
            match action:
                case Play(_, card, pile):
                    legal[_PLAY + 2 * stock_of[card] + (pile != me)] = action
                case Move(_, card, to):
                    legal[_MOVE + _STOCKS * stock_of[card] + to] = action
                case Flip(_, stock):
                    legal[_FLIP + stock] = action
                case Take(_, pile):
                    legal[_TAKE + (pile != me)] = action
        return legal


class _SpeedEncoding(_Encoding):
    game = "speed"
    action_count = 11

    def features(self, view: SpeedView) -> list[float]:
        me = view.seat or 0
        numbers = _centre_features(view, me)
        for card in view.hand:
            numbers += _one_hot(card, RANKS)
        longest_draw = 15 + handicap_cards(self.game, view.rules.handicap)
        for seat in (me, 1 - me):
            numbers += (view.held[seat] / 5, view.draw[seat] / longest_draw, view.side[seat] / 26)
        return numbers

    def actions(self, view: SpeedView) -> dict[int, Action | None]:
        legal: dict[int, Action | None] = {WAIT: None}
        for play in view.legal_actions():
            if isinstance(play, Play):
                legal[1 + 2 * view.hand.index(play.card) + (play.pile != view.seat)] = play
        return legal


class _SplitEncoding(_Encoding):
    game = "split"
    action_count = 9

    def features(self, view: SplitView) -> list[float]:
        me, seats = view.seat or 0, len(view.scores)
        top = view.discards[-1] if view.discards else None
        numbers = [
            n for card in (*view.hand, view.drawn, top) for n in _one_hot(card, RANKS_BY_VALUE)
        ]
        discarded = [card[0] for card in view.discards]
        numbers += [discarded.count(rank) / 4 for rank in RANKS_BY_VALUE]
        numbers += [total / 36 for total in split_totals(view.hand)]
        # The last turns after a split may go past the limit.
        progress = min(len(view.turns) / (TURNS_EACH * seats), 1)
        numbers += (view.pile / 52, progress, view.phase == "discard", view.splitter is not None)
        for seat in (*range(me, seats), *range(me)):
            numbers += (min(float(view.scores[seat]) / view.rules.target, 1), view.turn == seat)
        return numbers

    def actions(self, view: SplitView) -> dict[int, Action | None]:
        legal: dict[int, Action | None] = {}
        for action in view.legal_actions():
            match action:
                case Draw(_, source):
                    legal[int(source == "discard")] = action
                case Discard(_, card):
                    legal[2 + (*view.hand, view.drawn).index(card)] = action
        return legal


_ENCODINGS: dict[type, _Encoding] = {
    SpitView: _SpitEncoding(),
    SpeedView: _SpeedEncoding(),
    SplitView: _SplitEncoding(),
}


def _centre_features(view: SpitView | SpeedView, seat: int) -> list[float]:
    """Your own centre pile, then the other: the top card's rank and the pile's size."""
    return [
        number
        for pile in (seat, 1 - seat)
        for number in (*_one_hot(view.tops[pile], RANKS), view.sizes[pile] / 52)
    ]


def _one_hot(card: Card | None, ranks: str) -> list[float]:
    """A number for each of `ranks`: 1 for the card's, and all 0 for no card."""
    return [float(card is not None and card[0] == rank) for rank in ranks]
