"""What the PettingZoo environments share: agents, spaces, seeding, rewards and rendering."""

import random
from collections.abc import Mapping
from typing import Any

from gymnasium import spaces

from ..rules import Action, Game, build_game
from ._encoding import Observation, numbered_actions, observe, spaces_of
from ._text import checked_mode, render


class CardEnv:
    """The part of an environment that is the same by turns and in parallel."""

    def __init__(
        self, game: str, seats: int, rules: Mapping[str, Any], render_mode: str | None
    ) -> None:
        self.render_mode = checked_mode(render_mode)
        self.game: Game[Any] = build_game(game, seats, rules)
        self.game.advance()
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._rules = rules
        self._random = random.Random()
        both = {agent: spaces_of(self.game.view(seat)) for agent, seat in self._seats.items()}
        self.observation_spaces = {agent: seen for agent, (seen, _) in both.items()}
        self.action_spaces = {agent: done for agent, (_, done) in both.items()}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def actions(self, agent: str) -> dict[int, Action | None]:
        """What each number that the agent's mask allows would do. None is waiting."""
        return numbered_actions(self.game.view(self._seats[agent]))

    def observe(self, agent: str) -> Observation:
        """The agent's view as numbers, and its action mask."""
        return observe(self.game.view(self._seats[agent]))

    def render(self) -> str | None:
        """The table as text: returned in `ansi` mode, printed in `human` mode."""
        return render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, seed: int | None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        seats, deals = self.game.seats, self._random.getrandbits(64)
        self.game = build_game(self.game.name, seats, self._rules, deals)
        self._advance()

    def _advance(self) -> None:
        self.game.advance()
        if self.render_mode == "human":
            self.render()

    def _payoffs(self) -> dict[str, float]:
        return {agent: payoff(self.game, seat) for agent, seat in self._seats.items()}


def payoff(game: Game[Any], seat: int) -> float:
    """A seat's reward: 0 until the match ends. A sole winner gets 1, and the seats' sum is 0."""
    winners, seats = game.winners, game.seats
    return ((seat in winners) * seats / len(winners) - 1) / (seats - 1) if winners else 0.0
