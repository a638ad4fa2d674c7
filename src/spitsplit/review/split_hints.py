"""Why the expert does what it does in Split. The page words each reason as `hint.REASON`."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from ..rules import (
    VALUES,
    Action,
    Card,
    Discard,
    Draw,
    SplitView,
    is_split,
    split_points,
    split_totals,
)
from ..solver.judge import is_last_turn, judge, unseen_counts
from ..solver.rivals import unwanted_values
from .hint import Hint, Place


class Outcome(Struct, frozen=True):
    """The cards at the end of a turn: their totals, and what they would score as they stand."""

    totals: tuple[int, int]
    points: float
    split: bool
    outs: int
    """How many of the unseen cards would split them."""


def outcome(view: SplitView, discard: Card, unseen: list[int]) -> Outcome:
    """What the seat is left with if it gives up `discard`. `unseen` is the view's unseen_counts."""
    hand = _hand_after(view, discard)
    a, b = split_totals(hand)
    # A hand can be brought to the other's total, if that is odd, by the right value for any card.
    wanted = {VALUES[card] + b - a for card in hand[:3] if b % 2}
    wanted |= {VALUES[card] + a - b for card in hand[3:] if a % 2}
    outs = sum(count for value, count in enumerate(unseen) if value in wanted)
    return Outcome((a, b), float(split_points(a, b, view.rules.style)), is_split(a, b), outs)


def place_of(view: SplitView, card: Card) -> Place | None:
    """Where `card` lies, if its rank alone could also mean a card that lies somewhere else."""
    groups: dict[Place, Sequence[Card]] = {
        "first": view.hand[:3],
        "second": view.hand[3:],
        "drawn": [view.drawn] if view.drawn else [],
    }
    if sum(any(other[0] == card[0] for other in cards) for cards in groups.values()) < 2:
        return None
    return next(place for place, cards in groups.items() if card in cards)


def split_hint(view: SplitView) -> Hint:
    """The expert's action for the seat of `view`."""
    if not view.legal_actions():
        return Hint(None, "not_your_turn")
    return explain(view, _best(judge(view)))


def explain(view: SplitView, action: Action, instead_of: Action | None = None) -> Hint:
    """Why the expert takes `action`: rather than `instead_of`, or else rather than any other."""
    if isinstance(action, Discard):
        card, unseen = action.card, unseen_counts(view)
        after = outcome(view, card, unseen)
        rival = instead_of if isinstance(instead_of, Discard) and instead_of != action else None
        reason = _why_discard(view, action, after, rival, unseen)
        return Hint(action, reason, {"card": card, **_params(after)}, _places(view, "card", card))
    top = view.discards[-1]
    taken = structs.replace(view, phase="discard", drawn=top, discards=view.discards[:-1])
    give = _best(judge(taken))
    assert isinstance(give, Discard)
    after = outcome(taken, give.card, unseen_counts(taken))
    if action == Draw(action.seat, "discard"):
        reason = "take_back" if give.card == top else "take_split" if after.split else "take"
    elif is_split(*split_totals(view.hand)) and after.split:
        reason = "draw_holding_split"
    elif _can_split(taken, view.hand):
        reason = "draw_past_split"
    else:
        reason = "draw_no_use" if VALUES[give.card] == VALUES[top] else "draw_better"
    params = {"card": top, "give": give.card, **_params(after)}
    return Hint(action, reason, params, _places(taken, "give", give.card))


def _why_discard(
    view: SplitView, action: Discard, after: Outcome, rival: Discard | None, unseen: list[int]
) -> str:
    if is_last_turn(view):
        return "last_turn"
    if after.split:
        reached = view.scores[view.turn] + after.points >= view.rules.target
        return "split_to_target" if reached else "split"
    if _can_split(view, (view.drawn or action.card, *view.hand)):
        return "pass_split"
    careless = judge(view, defend=False)
    if careless[action] < (careless[rival] if rival else max(careless.values())):
        return "safe" if VALUES[action.card] in unwanted_values(view) else "stingy"
    if action.card == view.drawn:
        return "keep" if after.outs else "keep_plain"
    others = [outcome(view, card, unseen) for card in (view.drawn or action.card, *view.hand)]
    richest = max(others, key=lambda other: other.points)
    if after.points >= richest.points:
        return "most_points" if after.outs else "most_points_plain"
    # The texts of the reasons below say "less for now". The page shows them beside the points of
    # the discard that was made, so they must be true of that discard.
    if rival:
        theirs = outcome(view, rival.card, unseen)
        if theirs.points > after.points:
            richest = theirs
        elif after.outs:
            return "most_points"
    if after.outs > richest.outs:
        return "more_outs"
    return "higher" if sum(after.totals) > sum(richest.totals) else "prospects"


def _hand_after(view: SplitView, discard: Card) -> list[Card]:
    return [view.drawn or card if card == discard else card for card in view.hand]


def _can_split(view: SplitView, discards: Sequence[Card]) -> bool:
    return any(is_split(*split_totals(_hand_after(view, card))) for card in discards)


def _places(view: SplitView, param: str, card: Card) -> dict[str, Place]:
    place = place_of(view, card)
    return {param: place} if place else {}


def _params(after: Outcome) -> dict[str, Any]:
    a, b = after.totals
    return {"a": a, "b": b, "points": after.points, "count": after.outs}


def _best(worth: dict[Action, float]) -> Action:
    return max(worth, key=worth.__getitem__)
