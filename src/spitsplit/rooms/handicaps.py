"""A table's handicap from one match to the next.

At a table that evens out, each win moves the handicap in the loser's favour.
"""

from typing import Any

from msgspec.structs import replace

from ..records import MatchResult
from ..rules import HANDICAP_CARDS, MOST_STEPS, Game, handicap_cards, is_behind
from .model import OfferedSeat, TableRow
from .refusal import Refusal


def checked_switch(name: str, game: str, wanted: bool | None, before: bool = False) -> bool:
    """The value of `even_out` or `lit_cards`. Left out, it stays on only where it can apply."""
    if wanted and game not in HANDICAP_CARDS:
        raise Refusal(400, "bad_rules", f"`{name}` goes only with Spit and Speed")
    return game in HANDICAP_CARDS and (before if wanted is None else wanted)


def after_match(row: TableRow, result: MatchResult, game: Game[Any]) -> TableRow:
    """Note the step that `result` calls for, even at a table that may only now start to even out.

    A draw calls for none. Nor does a win claimed from someone who was away, or a resignation by
    someone who was not behind, since those say nothing about who is quicker.
    """
    if row.game not in HANDICAP_CARDS or result.ending == "away" or "loss" not in result.outcomes:
        return row
    loser = result.outcomes.index("loss")
    if result.ending == "resigned" and not is_behind(game, loser):
        return row
    return replace(row, step_due=1 if loser == 0 else -1)


def next_handicap(row: TableRow, even_out: bool) -> int:
    """The handicap of a rematch for which nobody names one.

    A step with the same cards as the present one is passed over, since nobody would feel it.
    """
    present: int = row.rules.get("handicap", 0)
    if not (even_out and row.step_due):
        return present
    steps, cards = present + row.step_due, handicap_cards(row.game, present)
    while abs(steps) < MOST_STEPS and handicap_cards(row.game, steps) == cards:
        steps += row.step_due
    return max(-MOST_STEPS, min(steps, MOST_STEPS))


def next_rules(
    row: TableRow, even_out: bool, seats: tuple[OfferedSeat, ...] = ()
) -> dict[str, Any]:
    """The rules of that rematch. If people change `seats`, the help stays with whoever had it."""
    steps = next_handicap(row, even_out)
    if any(seat.seat not in (None, at) for at, seat in enumerate(seats)):
        steps = -steps
    others = {name: value for name, value in row.rules.items() if name != "handicap"}
    return others | {"handicap": steps} if steps else others
