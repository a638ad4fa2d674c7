"""Spit and Speed on a fixed tick: in each step both seats act, or wait."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeAlias, TypeVar

from pettingzoo import ParallelEnv

from ..rules import Action, IllegalAction, Move, Spit, Take, is_idle
from ._base import CardEnv
from ._encoding import WAIT, Observation
from ._text import RENDER_MODES

T = TypeVar("T")
ByAgent: TypeAlias = dict[str, T]

PATIENCE = 20
"""After this many ticks without a useful move the dealer steps in, like a table's time-out."""


class RaceEnv(CardEnv, ParallelEnv[str, Observation, int]):
    """Both agents choose from the same position. A fair coin says whose action lands first."""

    def __init__(
        self, game: str, rules: Mapping[str, Any], max_cycles: int, render_mode: str | None
    ) -> None:
        if not (isinstance(max_cycles, int | Real) and max_cycles >= 1):
            raise ValueError(f"max_cycles must be a number from 1 up, not {max_cycles!r}")
        super().__init__(game, 2, rules, render_mode)
        self.metadata = {"name": f"{game}_v0", "render_modes": RENDER_MODES}
        self.max_cycles = max_cycles
        self.agents = []
        self._ticks = self._idle = 0

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent[Observation], ByAgent[dict[str, Any]]]:
        self._deal(seed)
        self._ticks = self._idle = 0
        self.agents = list(self.possible_agents)
        return {a: self.observe(a) for a in self.agents}, {a: {} for a in self.agents}

    def step(
        self, actions: ByAgent[int]
    ) -> tuple[
        ByAgent[Observation], ByAgent[float], ByAgent[bool], ByAgent[bool], ByAgent[dict[str, Any]]
    ]:
        agents = self.agents
        if not agents:
            raise RuntimeError("no match is running: call reset() first")
        for agent, number in actions.items():
            if agent not in agents:
                raise ValueError(f"there is no agent {agent!r}: they are {' and '.join(agents)}")
            if not self.action_space(agent).contains(number):
                raise ValueError(f"{number!r} is not in the action space of {agent!r}")
        infos: ByAgent[dict[str, Any]] = {agent: {} for agent in agents}
        chosen: list[tuple[str, Action]] = []
        for agent in agents:
            number, legal = int(actions.get(agent, WAIT)), self.actions(agent)
            if number not in legal:
                infos[agent]["refused"] = "masked"
            elif (action := legal[number]) is not None:
                chosen.append((agent, action))
        self._random.shuffle(chosen)
        self._idle += 1
        for agent, action in chosen:
            if not (type(action) is Move and is_idle(self.game.view(None), action)):
                self._idle = 0
            try:
                self.game.apply(action)
            except IllegalAction:
                infos[agent]["refused"] = "lost_race"
        if self._idle == PATIENCE:
            self._move_on()
        self._advance()
        self._ticks += 1
        ended = self.game.finished
        cut_short = not ended and self._ticks >= self.max_cycles
        if ended or cut_short:
            self.agents = []
        observations = {agent: self.observe(agent) for agent in agents}
        terminations, truncations = dict.fromkeys(agents, ended), dict.fromkeys(agents, cut_short)
        return observations, self._payoffs(), terminations, truncations, infos

    def _move_on(self) -> None:
        self._idle = 0
        seat = self.game.active_seats[0]
        # Taking one's own pile leaves the other seat its own, so it doesn't matter who does.
        self.game.apply(Take(seat, seat) if self.game.phase == "take" else Spit("timeout"))
