"""A state in the form that protocol 1 sends, and back again.

A view keeps the first release's form: its scores are plain numbers, and its `rules` are what that
release's `fits` accepts. What that form can't hold goes beside the views.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from ..rules import SpeedRules, SpitRules, SplitView, View
from .messages import State


def to_wire(state: State) -> State:
    """`state` ready to be encoded, and fit for nothing else."""
    first = state.views[0]
    if isinstance(first, SplitView):
        whole = all(score.denominator == 1 for score in first.scores)
        return state if whole else replace(state, exact_scores=tuple(map(str, first.scores)))
    rules = _without_handicap(first.rules)
    views = tuple([replace(view, rules=rules) for view in state.views])
    return replace(state, views=views, handicap=first.rules.handicap or None)


def from_wire(state: State) -> State:
    """A decoded `state` with its views as the table made them."""
    return replace(state, views=tuple(_completed(view, state) for view in state.views))


@lru_cache
def _without_handicap(rules: SpitRules | SpeedRules) -> dict[str, Any]:
    return {name: value for name, value in asdict(rules).items() if name != "handicap"}


def _completed(view: View, state: State) -> View:
    if isinstance(view, SplitView):
        exact = state.exact_scores
        return replace(view, scores=tuple(map(Fraction, exact))) if exact else view
    if state.handicap:
        return replace(view, rules=replace(view.rules, handicap=state.handicap))
    return view
