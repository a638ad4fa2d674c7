"""The Split bots by name. NumPy is loaded only once a bot that needs it has to decide."""

from typing import Any

from ..rules import Action, SplitView, View
from ._base import Bot
from ._split_simple import Easy, Greedy, RandomSplit

# How far, in points, `middle` misjudges an action: the standard deviation of its error.
MIDDLE_ERROR = 4.0

STAND_IN_BOT = "greedy"
"""Plays the turns of a person who is away."""


class Expert(Bot[SplitView]):
    """Takes the action that gives it the best chance of winning the match."""

    def choose(self, view: SplitView) -> Action:
        worth = action_values(view)
        return max(worth, key=worth.__getitem__)


class Middle(Bot[SplitView]):
    """Thinks as `expert` does, but roughly, so it gets close decisions wrong."""

    def choose(self, view: SplitView) -> Action:
        worth = action_values(view)
        return max(worth, key=lambda action: self.rng.gauss(worth[action], MIDDLE_ERROR))


SPLIT_BOTS: dict[str, type[Bot[Any]]] = {
    "random": RandomSplit,
    "easy": Easy,
    "greedy": Greedy,
    "middle": Middle,
    "expert": Expert,
}


def thinks_long(name: str, game: str) -> bool:
    """Whether a bot needs NumPy and the solved tables, and so should not hold up a live table."""
    return game == "split" and SPLIT_BOTS.get(name) in (Middle, Expert)


def decide(name: str, view: View, seed: int) -> Action:
    """One decision by a bot that thinks long. Those keep no state, so any process will do."""
    return SPLIT_BOTS[name](seed).choose(view)


def action_values(view: SplitView) -> dict[Action, float]:
    """What the expert thinks each legal action is worth, in points."""
    from ..solver.judge import judge

    return judge(view)


def warm_up(view: View) -> None:
    """Solve the tables that bots and hints need for this match, so that no decision waits.

    Any thread may call this. Later calls for the same kind of match return at once.
    """
    from ..solver.judge import tables_of

    assert isinstance(view, SplitView)
    tables_of(view)
