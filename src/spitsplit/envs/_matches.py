"""A match against bots that stops whenever the learner, in seat 0, has to choose."""

import sys
from collections.abc import Sequence
from typing import Any

from ..bot_seat import BotSeat
from ..bots import Bot, varied
from ..rooms.bot_table import BotTable
from ..rules import Action, Game, View
from ..table.messages import Command, State
from ..table.table import Table

LEARNER = 0


class TurnMatch:
    """Split by its rules alone, since among bots a table would have nothing to decide."""

    def __init__(self, game: Game[Any], opponents: Sequence[Bot[Any]]) -> None:
        self._game = game
        self._opponents = dict(enumerate(opponents, 1))
        self._play_on()

    def play(self, action: Action) -> None:
        """Make the learner's move, and go on to its next choice or to the end."""
        self._game.apply(action)
        self._play_on()

    def _play_on(self) -> None:
        game = self._game
        game.advance()
        while not game.finished and (seat := game.active_seats[0]) != LEARNER:
            game.apply(self._opponents[seat].choose(game.view(seat)))
            game.advance()


class RaceMatch:
    """Spit or Speed at a real table in virtual time, so a policy meets what a bot will meet."""

    def __init__(self, game: Game[Any], opponent: Bot[Any], median_ms: float, seed: int) -> None:
        self._game = game
        self._learner = _Learner(median_ms, seed)
        self._seat = _LearnerSeat(self._learner, LEARNER)
        self._now = 0.0
        table = Table(game, (None, None), seed=str(seed), now=self._now)
        table.saved(sys.maxsize, self._now)  # There is no disk to wait for.
        seats = (self._seat, BotSeat(opponent, 1))
        self._bots = BotTable(table, {table.participant_at(each.seat): each for each in seats})
        self._play_on()

    def play(self, action: Action) -> None:
        """Begin the learner's move, and go on until it is asked again or the match ends."""
        self._learner.answer = action
        self._play_on()

    def _play_on(self) -> None:
        while not self._game.finished:
            self._bots.take_states(self._now)
            try:
                self._seat.think(self._now)
            except _NoAnswerYet:
                return
            self._now = self._bots.deadline
            self._bots.tick(self._now)


class _NoAnswerYet(Exception):
    """Interrupts the seat's thinking, which starts again once the learner has chosen."""


class _Learner(Bot[View]):
    """Gives each of the learner's answers once."""

    def __init__(self, median_ms: float, seed: int) -> None:
        super().__init__(f"{seed}:{LEARNER}")
        self._median_ms = median_ms
        self.answer: Action | None = None

    def choose(self, view: View) -> Action:
        answer, self.answer = self.answer, None
        if answer is None:
            raise _NoAnswerYet
        return answer

    def reaction_ms(self, view: View, action: Action) -> float:
        return varied(self.rng, self._median_ms)


class _LearnerSeat(BotSeat):
    """Thinks only when told to, so that the table is never interrupted halfway through a tick."""

    def receive(self, state: State, now: float) -> None:
        self.note(state, now)

    def act(self, now: float) -> list[tuple[int, Command]]:
        return self.take_due(now)
