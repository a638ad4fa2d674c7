"""Card choice in Spit and Speed."""

from collections.abc import Sequence
from typing import TypeAlias

from ..rules import Action, Card, Play, SpeedView, SpitView, fits

RaceView: TypeAlias = SpitView | SpeedView


def own_cards(view: RaceView) -> list[Card]:
    """The cards that the view's seat can see and could play, if they fitted."""
    if isinstance(view, SpeedView):
        return [card for card in view.hand if card]
    return [cards[-1] for cards in view.sides[view.seat or 0].up if cards]


def best_move(view: RaceView, moves: Sequence[Action]) -> Action:
    """The play that the most of the seat's other cards could follow."""
    cards = own_cards(view)
    return max(
        moves,
        key=lambda move: sum(fits(c, move.card) for c in cards) if isinstance(move, Play) else -1,
    )
