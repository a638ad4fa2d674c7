"""Why the expert does what it does in Split. The page words each reason as `hint.REASON`."""

from typing import Any

from msgspec import Struct, structs

from ..bots._split_judge import is_last_turn, judge, unseen_counts, unwanted_values
from ..rules import Action, Card, Discard, Draw, SplitView, split_points, split_totals
from ..rules._scoring import VALUES, is_split
from .hint import Hint


class Outcome(Struct, frozen=True):
    """The cards at the end of a turn: their totals, and what they would score as they stand."""

    totals: tuple[int, int]
    points: float
    split: bool
    outs: int
    """How many of the unseen cards would split them."""


def outcome(view: SplitView, discard: Card) -> Outcome:
    """What the seat is left with if it gives up `discard` for the card that it has drawn."""
    hand = [view.drawn or card if card == discard else card for card in view.hand]
    a, b = split_totals(hand)
    # A hand can be brought to the other's total, if that is odd, by the right value for any card.
    wanted = {VALUES[card] + b - a for card in hand[:3] if b % 2}
    wanted |= {VALUES[card] + a - b for card in hand[3:] if a % 2}
    outs = sum(count for value, count in enumerate(unseen_counts(view)) if value in wanted)
    return Outcome((a, b), float(split_points(a, b, view.rules.style)), is_split(a, b), outs)


def split_hint(view: SplitView) -> Hint:
    """The expert's action for the seat of `view`."""
    if not view.legal_actions():
        return Hint(None, "not_your_turn")
    return explain(view, _best(judge(view)))


def explain(view: SplitView, action: Action, instead_of: Action | None = None) -> Hint:
    """Why the expert takes `action`: rather than `instead_of`, or else rather than any other."""
    if isinstance(action, Discard):
        card, after = action.card, outcome(view, action.card)
        rival = instead_of if isinstance(instead_of, Discard) and instead_of != action else None
        reason = _why_discard(view, action, after, rival)
        return Hint(action, reason, {"card": card, **_params(after)})
    top = view.discards[-1]
    taken = structs.replace(view, phase="discard", drawn=top, discards=view.discards[:-1])
    give = _best(judge(taken))
    assert isinstance(give, Discard)
    after = outcome(taken, give.card)
    if action == Draw(action.seat, "discard"):
        reason = "take_back" if give.card == top else "take_split" if after.split else "take"
    elif is_split(*split_totals(view.hand)) and after.split:
        reason = "draw_holding_split"
    elif any(outcome(taken, card).split for card in view.hand):
        reason = "draw_past_split"
    else:
        reason = "draw_no_use" if VALUES[give.card] == VALUES[top] else "draw_better"
    return Hint(action, reason, {"card": top, "give": give.card, **_params(after)})


def _why_discard(view: SplitView, action: Discard, after: Outcome, rival: Discard | None) -> str:
    if is_last_turn(view):
        return "last_turn"
    if after.split:
        reached = view.scores[view.turn] + after.points >= view.rules.target
        return "split_to_target" if reached else "split"
    others = [outcome(view, card) for card in (view.drawn or action.card, *view.hand)]
    if any(other.split for other in others):
        return "pass_split"
    careless = judge(view, defend=False)
    if careless[action] < (careless[rival] if rival else max(careless.values())):
        return "safe" if VALUES[action.card] in unwanted_values(view) else "stingy"
    if action.card == view.drawn:
        return "keep" if after.outs else "keep_plain"
    richest = max(others, key=lambda other: other.points)
    if after.points >= richest.points:
        return "most_points" if after.outs else "most_points_plain"
    if rival:  # The reasons below say "less for now", which is read beside the rival's points.
        theirs = outcome(view, rival.card)
        if theirs.points > after.points:
            richest = theirs
        elif after.outs:
            return "most_points"
    if after.outs > richest.outs:
        return "more_outs"
    return "higher" if sum(after.totals) > sum(richest.totals) else "prospects"


def _params(after: Outcome) -> dict[str, Any]:
    a, b = after.totals
    return {"a": a, "b": b, "points": after.points, "count": after.outs}


def _best(worth: dict[Action, float]) -> Action:
    return max(worth, key=worth.__getitem__)
