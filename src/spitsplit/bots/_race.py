"""`random` and `expert` for Spit and Speed, which differ only in their choice of card."""

from abc import abstractmethod
from collections.abc import Sequence

from ..rules import Action, Card, SpitView, Take, useful_actions
from ._base import Bot, varied
from ._planner import RaceView, best_move
from ._spit_planner import best_spit_move


class TimedBot(Bot[RaceView]):
    """Has the same median reaction time for every action, and slaps the smaller pile."""

    def __init__(self, median_ms: float, seed: int | str | None = None) -> None:
        super().__init__(seed)
        self._median_ms = median_ms

    @abstractmethod
    def _move(self, view: RaceView, moves: Sequence[Action]) -> Action:
        """Pick among two or more moves."""

    def choose(self, view: RaceView) -> Action:
        actions = useful_actions(view) or view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        if isinstance(actions[0], Take):
            left, right = view.sizes
            if left == right:
                return self.rng.choice(actions)
            return actions[1] if right < left else actions[0]
        return self._move(view, actions)

    def reaction_ms(self, view: RaceView, action: Action) -> float:
        return varied(self.rng, self._median_ms)


class RandomBot(TimedBot):
    """Picks any useful move with equal chance."""

    def _move(self, view: RaceView, moves: Sequence[Action]) -> Action:
        return self.rng.choice(moves)


class PlanningBot(TimedBot):
    """Picks the move that a level does when it thinks ahead."""

    def _move(self, view: RaceView, moves: Sequence[Action]) -> Action:
        return best_move(view, moves)


class ExpertBot(PlanningBot):
    """In Spit it has a stronger planner, and remembers the cards that it has seen in this round."""

    def __init__(self, median_ms: float, seed: int | str | None = None) -> None:
        super().__init__(median_ms, seed)
        self._round = 0
        self._seen: set[Card] = set()

    def choose(self, view: RaceView) -> Action:
        if isinstance(view, SpitView):
            if view.round != self._round:
                self._round, self._seen = view.round, set()
            self._seen.update(_in_stocks(view), filter(None, view.tops))
        return super().choose(view)

    def _move(self, view: RaceView, moves: Sequence[Action]) -> Action:
        if isinstance(view, SpitView):
            return best_spit_move(view, moves, gone=self._seen - _in_stocks(view))
        return super()._move(view, moves)


def _in_stocks(view: SpitView) -> set[Card]:
    """The cards that lie face up in both seats' stock piles."""
    return {card for side in view.sides for pile in side.up for card in pile}
