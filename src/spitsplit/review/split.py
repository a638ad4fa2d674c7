"""What a match of Split shows: each decision beside the expert's, judged from the seat's view."""

from msgspec import Struct

from ..bots import action_values
from ..rules import Action, Discard, Draw, SplitView, split_totals
from ..solver.judge import unseen_counts
from .hint import Hint, Place
from .split_hints import Outcome, explain, outcome, place_of
from .timeline import Step

# Closer than this, the expert's own estimates can't tell two actions apart.
NO_COST = 0.05


class Choice(Struct, frozen=True, omit_defaults=True):
    action: Action
    leaves: Outcome | None = None
    place: Place | None = None


class Decision(Struct, frozen=True, omit_defaults=True):
    """`frame` is the position that the player faced. `cost` is in points, as `judge` counts."""

    frame: int
    seat: int
    totals: tuple[int, int]
    cost: float
    played: Choice
    expert: Choice
    why: Hint
    stand_in: bool = False


class SplitReview(Struct, frozen=True):
    decisions: list[Decision]


class SplitAnalyst:
    """Analyses a match of Split. Pass every step to `see`, then call `review`."""

    def __init__(self) -> None:
        self._decisions: list[Decision] = []

    def see(self, step: Step) -> None:
        action = step.what
        if isinstance(action, Draw | Discard):
            view = step.before[action.seat]
            if isinstance(view, SplitView):
                self._decisions.append(self._judge(step, view, action))

    def review(self) -> SplitReview:
        return SplitReview(self._decisions)

    def _judge(self, step: Step, view: SplitView, played: Action) -> Decision:
        worth = action_values(view)
        best = max(worth, key=worth.__getitem__)
        cost = worth[best] - worth[played]
        if cost < NO_COST:
            best, cost = played, 0
        chosen = _choice(view, played)
        return Decision(
            step.frame - 1,
            played.seat,
            split_totals(view.hand),
            round(cost, 2),
            chosen,
            chosen if best == played else _choice(view, best),
            explain(view, best, played),
            step.automatic,
        )


def _choice(view: SplitView, action: Action) -> Choice:
    if not isinstance(action, Discard):
        return Choice(action)
    leaves = outcome(view, action.card, unseen_counts(view))
    return Choice(action, leaves, place_of(view, action.card))
