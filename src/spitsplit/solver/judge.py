"""What each action in a Split turn is worth, from one seat's view.

The tables know only a player's own six cards. For this turn and the next, the judge adds what else
the seat can see: which cards are gone, what the rivals have shown, what a discard offers the next
player, and what each ending would mean for the match.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..rules import TURNS_EACH, VALUES, Action, Card, Discard, Draw, SplitView
from .rivals import danger_by_value, gift_by_value, rivals_of
from .stakes import Stakes, stakes_of
from .tables import HAND_INDEX, LAST_STAGE, SIZE, SWAPS, Floats, Ints, Tables, tables_for

# The tables undervalue playing on by this many points, as they know nothing of what will be seen.
_PROSPECTS_SHIFT = 1.5
# Platforms differ in the last digits of `exp`, and those must not decide between equal actions.
_DECIMALS = 6
_ALL_VALUES = np.arange(13)


def judge(view: SplitView, *, defend: bool = True) -> dict[Action, float]:
    """Each legal action with its worth for winning the match, in points (see `Stakes`).

    Without `defend`, it doesn't care what its discard offers the next player.
    """
    seat = view.turn
    chances = np.array(unseen_counts(view), float)
    chances /= chances.sum()
    if view.drawn is not None:
        worth = _worth(view, np.array([VALUES[view.drawn]]), chances, defend)[:, 0]
        # The drawn card comes first, so that a tie changes nothing.
        cards = (view.drawn, *view.hand)
        return {Discard(seat, card): _rounded(worth[at]) for at, card in enumerate(cards)}
    best = _worth(view, _ALL_VALUES, chances, defend).max(axis=0)
    return {
        Draw(seat, "pile"): _rounded((best * chances).sum()),
        Draw(seat, "discard"): _rounded(best[VALUES[view.discards[-1]]]),
    }


def tables_of(view: SplitView) -> Tables:
    """The tables for this match, which are solved on first use."""
    return tables_for(view.rules.style, len(view.scores))


def unseen_counts(view: SplitView) -> list[int]:
    """For each value, how many such cards the seat can't account for."""
    seen: set[Card] = set()
    for turn in view.turns:  # Collect the cards that rivals took from the discards and still hold.
        if turn.taken:
            seen.add(turn.taken)
        seen.discard(turn.discarded)
    seen.update(view.hand, view.discards, [view.drawn] if view.drawn else [])
    counts = [4] * 13
    for card in seen:
        counts[VALUES[card]] -= 1
    return counts


def is_last_turn(view: SplitView) -> bool:
    """Whether the round is sure to end before this seat plays again."""
    return view.splitter is not None or len(view.turns) >= (TURNS_EACH - 1) * len(view.scores)


def _rounded(worth: float) -> float:
    return round(float(worth), _DECIMALS)


def _worth(view: SplitView, drawn: Ints, chances: Floats, defend: bool) -> Floats:
    """The worth of each discard after each possible draw.

    The rows are the card given up: the drawn card, then the six in hand. The columns are the values
    in `drawn`.
    """
    tables = tables_of(view)
    hand = [VALUES[card] for card in view.hand]
    pairs = _outcomes(hand, drawn)
    if is_last_turn(view):
        return tables.points[pairs]

    now, then = rivals_of(view), rivals_of(view, turns_ahead=1)
    needs = [view.rules.target - float(score) for score in view.scores]
    stakes = stakes_of((*needs[view.turn :], *needs[: view.turn]), now, then)
    stage = min(round(sum(rival.stage for rival in then) / len(then)), LAST_STAGE)
    caught = tables.caught[pairs]

    # Work backwards: the seat's next turn, the other rivals' turns, and then the next player's.
    worth = _next_turn(tables, stakes, stage, pairs, chances)
    if others_split := 1 - math.prod(1 - rival.hazard for rival in now[1:]):
        worth += others_split * (stakes.worth(stakes.caught_by_other, caught) - worth)
    next_splits: Floats | float = now[0].hazard
    gift: Floats | float = 0
    if defend:
        given = np.empty_like(pairs)
        given[0], given[1:] = drawn, np.array(hand)[:, None]
        next_splits = now[0].hazard * danger_by_value(view)[given]
        gift = stakes.gift_cost * gift_by_value(view)[given]
    worth += next_splits * (stakes.worth(stakes.caught_by_next, caught) - worth) - gift
    split = tables.split[pairs]
    return np.where(split > 0, stakes.worth(stakes.split_now, split), worth)


def _outcomes(hand: Sequence[int], drawn: Ints) -> Ints:
    """The pair that each discard would leave, in the order of `_worth`."""
    first, second = sorted(hand[:3]), sorted(hand[3:])
    a, b = HAND_INDEX[tuple(first)], HAND_INDEX[tuple(second)]
    pairs = np.empty((7, len(drawn)), np.intp)
    pairs[0] = a * SIZE + b
    pairs[1:4] = SWAPS[[first.index(value) for value in hand[:3]], a][:, drawn] * SIZE + b
    pairs[4:] = SWAPS[[second.index(value) for value in hand[3:]], b][:, drawn] + a * SIZE
    return pairs


def _next_turn(tables: Tables, stakes: Stakes, stage: int, pairs: Ints, chances: Floats) -> Floats:
    """What `pairs` are worth when the seat's next turn begins."""
    a, b = np.divmod(pairs, SIZE)
    after = np.empty((7, *pairs.shape, 13), np.intp)
    after[0] = pairs[..., None]
    after[1:4] = SWAPS.take(a, axis=1) * SIZE + b[..., None]
    after[4:] = SWAPS.take(b, axis=1) + (a * SIZE)[..., None]
    prospects = tables.prospects[stage].take(after).max(axis=0)
    best = stakes.worth(stakes.later, prospects + _PROSPECTS_SHIFT)
    split = tables.split.take(after).max(axis=0)
    can = split > 0
    best[can] = np.maximum(best[can], stakes.worth(stakes.split_next_turn, split[can]))
    from_pile = (best * chances).sum(axis=-1, keepdims=True)
    value: Floats = (np.maximum(best, from_pile) * chances).sum(axis=-1)
    return value
