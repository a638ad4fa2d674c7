"""Split as a PettingZoo environment of turns. docs/environments.md lists its numbers."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ..rules import (
    IllegalAction,
)
from ._base import CardEnv
from ._encoding import Observation
from ._text import RENDER_MODES

__all__ = ["env", "raw_env"]


def env(
    *, seats: int = 2, render_mode: str | None = None, **rules: Any
) -> AECEnv[str, Observation, int | None]:
    """A match of Split. As in PettingZoo's own card games, a masked action loses at once."""
    game = raw_env(seats=seats, render_mode=render_mode, **rules)
    strict = wrappers.TerminateIllegalWrapper(game, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))


def raw_env(*, seats: int = 2, render_mode: str | None = None, **rules: Any) -> "_SplitEnv":
    """`env` without wrappers. A masked action raises IllegalAction and changes nothing."""
    return _SplitEnv(seats, rules, render_mode)


class _SplitEnv(CardEnv, AECEnv[str, Observation, int | None]):
    def __init__(self, seats: int, rules: Mapping[str, Any], render_mode: str | None) -> None:
        super().__init__("split", seats, rules, render_mode)
        self.metadata = {
            "name": "split_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._deal(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.active_seats[0]]

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        chosen = None if action is None else self.actions(agent).get(int(action))
        if chosen is None:
            raise IllegalAction("not_allowed", f"the mask of {agent} does not allow {action!r}")
        self.game.apply(chosen)
        self._advance()
        if self.game.finished:
            self.rewards = self._payoffs()
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[self.game.active_seats[0]]
