"""The Split bots by name. NumPy is loaded only once a bot that needs it has to decide."""

from typing import Any

from ..rules import Action, SplitRules, SplitView
from ._base import Bot
from ._split_simple import Easy, Greedy, RandomSplit

# How far, in points, `middle` misjudges an action: the standard deviation of its error.
MIDDLE_ERROR = 3.0


class Expert(Bot[SplitView]):
    """Takes the action with the most expected points over its rivals."""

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
THINKERS = ("middle", "expert")
"""Those that need NumPy and the solved tables."""


def decide(name: str, view: SplitView, seed: int) -> Action:
    """One decision by a bot. None of them remembers anything, so it can be made anywhere."""
    return SPLIT_BOTS[name](seed).choose(view)


def action_values(view: SplitView) -> dict[Action, float]:
    """What the expert thinks each legal action is worth, in points."""
    from ._split_judge import judge

    return judge(view)


def warm_up(rules: SplitRules, seats: int) -> None:
    """Compute what bots and hints need at such a table, so that no decision has to.

    Safe to call from any thread, and free after the first time.
    """
    from ._split_tables import tables_for

    tables_for(rules.style, seats)
