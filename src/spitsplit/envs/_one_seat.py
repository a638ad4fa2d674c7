"""One seat of any game, against bots, as a Gymnasium environment."""

from dataclasses import replace
from inspect import isclass
from numbers import Real
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..bots import DEFAULT_MEDIAN_MS, MEDIANS, Bot
from ..own_bots.checked import CheckedBot
from ..own_bots.naming import check_name, seat_bot
from ..rules import GAMES, Game, IllegalAction, RaceGame, RulesError, build_game
from ._base import payoff
from ._encoding import Observation, spaces_of
from ._matches import LEARNER, RaceMatch, TurnMatch
from ._policy import seated_action, seated_observation
from ._text import RENDER_MODES, checked_mode, render

_IDS = {game: f"spitsplit/{game.title()}-v0" for game in GAMES}


class OneSeatEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Seat 0 of a match of `game` under the house `rules`. A step is one of its choices.

    `opponent` plays every other seat. It is a bot's name, as on the command line, or a subclass of
    `Bot`. In a race, `reaction_ms` is the median time that the learner's own moves take.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        opponent: str | type[Bot[Any]] = "random",
        *,
        seats: int = 2,
        reaction_ms: float = DEFAULT_MEDIAN_MS,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        try:
            self.game: Game[Any] = build_game(game, seats, rules)
        except RulesError as error:
            error.add_note("OneSeatEnv also takes opponent, seats, reaction_ms and render_mode.")
            raise
        self.game.advance()
        if isinstance(opponent, str):
            check_name(opponent, game)
        elif not (isclass(opponent) and issubclass(opponent, Bot)):
            raise TypeError(
                f"opponent must be a bot's name or its class, since each match needs a new bot, "
                f"not {opponent!r:.60}"
            )
        if not (isinstance(reaction_ms, int | Real) and MEDIANS[0] <= reaction_ms <= MEDIANS[-1]):
            raise ValueError(
                f"reaction_ms must be from {MEDIANS[0]} to {MEDIANS[-1]}, not {reaction_ms!r:.40}"
            )
        self.render_mode = checked_mode(render_mode)
        self.observation_space, self.action_space = spaces_of(self.game.view(LEARNER))
        self._opponent, self._reaction_ms, self._rules = opponent, reaction_ms, rules
        self._match: RaceMatch | TurnMatch | None = None
        # Gymnasium's tools make copies from the spec, which otherwise only `gymnasium.make` sets.
        options = {"opponent": opponent, "seats": seats, "reaction_ms": reaction_ms, **rules}
        self.spec = replace(
            gymnasium.spec(_IDS[game]), kwargs={"game": game, "render_mode": render_mode, **options}
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._match = None
        match = self._new_match()
        # Gymnasium has no episode without a step, and an early split can end a short match.
        while self.game.finished:
            match = self._new_match()
        self._match = match
        return self._shown(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._match is None:
            raise gymnasium.error.ResetNeeded("no match is running: call reset() first")
        try:
            move = seated_action(self.game.view(LEARNER), action)
        except IllegalAction:
            # If it merely did nothing, a learner that is behind could stall and never lose.
            self._match = None
            return self._shown(), -1.0, True, False, {"refused": "masked"}
        self._match.play(move)
        if self.game.finished:
            self._match = None
        return self._shown(), payoff(self.game, LEARNER), self.game.finished, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest observation's mask, in the form that sb3-contrib's MaskablePPO asks for."""
        return self._observation()["action_mask"].astype(bool)

    def render(self) -> Any:
        """The table as text: returned in `ansi` mode, printed in `human` mode."""
        return render(self.game, self.render_mode)

    def _new_match(self) -> RaceMatch | TurnMatch:
        seed = int(self.np_random.integers(2**63))
        self.game = game = build_game(self.game.name, self.game.seats, self._rules, seed)
        opponents = [self._new_opponent(seat, seed) for seat in range(1, game.seats)]
        if isinstance(game, RaceGame):
            return RaceMatch(game, opponents[0], self._reaction_ms, seed)
        return TurnMatch(game, opponents)

    def _new_opponent(self, seat: int, seed: int) -> Bot[Any]:
        if isinstance(self._opponent, str):
            return seat_bot(self._opponent, self.game.name, seat, seed)
        return CheckedBot(self._opponent, seat, seed)

    def _observation(self) -> Observation:
        return seated_observation(self.game.view(LEARNER), self.game.seats)

    def _shown(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._observation()


for _game, _id in _IDS.items():
    # With no wrapper around it, what `make` returns has `action_masks` and suits `check_env`.
    gymnasium.register(
        _id,
        "spitsplit.envs:OneSeatEnv",
        order_enforce=False,
        disable_env_checker=True,
        kwargs={"game": _game},
    )
