"""A table as text, for whoever watches a training run. It shows every seat's own view."""

from collections.abc import Iterable
from typing import Any

from ..rules import Card, Game, SpeedView, SpitView, SplitView, split_totals

RENDER_MODES = ["ansi", "human"]


def checked_mode(render_mode: str | None) -> str | None:
    """`render_mode`, or ValueError if there is no such mode."""
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
    return render_mode


def render(game: Game[Any], render_mode: str | None) -> str | None:
    """The table as text: returned in `ansi` mode, printed in `human` mode."""
    if render_mode == "human":
        print(_describe(game), end="\n\n")
    return _describe(game) if render_mode == "ansi" else None


def _describe(game: Game[Any]) -> str:
    """A heading, the middle of the table, and a line for each seat."""
    winners = " and ".join(f"player_{seat}" for seat in game.winners)
    state = f"won by {winners}" if game.finished else game.phase
    lines = [f"{game.name.title()}, round {game.round}: {state}", _middle(game.view(None))]
    lines += [f"player_{seat}  {_seat(game.view(seat), seat)}" for seat in range(game.seats)]
    return "\n".join(lines)


def _middle(view: SpitView | SpeedView | SplitView) -> str:
    if isinstance(view, SplitView):
        return f"discards  {_cards(view.discards[-1:] or [None])}  draw pile {view.pile}"
    piles = zip(view.tops, view.sizes, strict=True)
    return "centre    " + "  ".join(f"{_cards([top])} ({size})" for top, size in piles)


def _seat(view: SpitView | SpeedView | SplitView, seat: int) -> str:
    if isinstance(view, SpitView):
        side = view.sides[seat]
        piles = zip(side.up, side.down, strict=True)
        stocks = "  ".join(f"{_cards(up or [None])}+{down}" for up, down in piles)
        return f"{stocks}  spit cards {side.spit}"
    if isinstance(view, SpeedView):
        return f"{_cards(view.hand)}  draw pile {view.draw[seat]}  side pile {view.side[seat]}"
    a, b = split_totals(view.hand)
    hands = f"{_cards(view.hand[:3])} = {a:2}  {_cards(view.hand[3:])} = {b:2}"
    drawn = f"  drew {view.drawn}" if view.drawn and view.turn == seat else ""
    return f"{hands}  score {float(view.scores[seat]):.2f}{drawn}"


def _cards(cards: Iterable[Card | None]) -> str:
    return " ".join(card or "--" for card in cards)
