"""Seats whose bots think somewhere else.

Most bots decide in less time than a move takes to judge, so they do it on the spot. The experts of
Split take ten times as long, and first need NumPy and tables that take a third of a second to
solve. Their seats hand that work out as a `Job`, which the driver runs where it holds nobody up.
"""

from collections import deque
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct

from ..bot_seat import BotSeat
from ..bots import Bot, decide, warm_up
from ..rules import Action, View
from ..table.messages import State


class Job(Struct, frozen=True):
    """Slow work. Call `call` with `args`, all of which pickle, and give `done` the result.

    A `call` that is a coroutine function does its work elsewhere already, and is only awaited.
    """

    call: Callable[..., Any]
    args: tuple[Any, ...]
    done: Callable[[Any], None]


class _Decided(Bot[View]):
    """Takes the action that a job has chosen for `view`."""

    view: View | None = None
    action: Action

    def choose(self, view: View) -> Action:
        assert view == self.view
        return self.action


class ThinkingSeat(BotSeat):
    """The built-in bot `name`, which passes its slow work to `hand_out`.

    A state that needs a decision is kept back until that has come, and so are those after it. The
    bot's reaction time counts from when the state arrived, so the wait is part of it.
    """

    def __init__(
        self, name: str, seat: int, hand_out: Callable[[Job], None], tempo: float, chance: Random
    ) -> None:
        self._decided = _Decided(chance.getrandbits(64))
        super().__init__(self._decided, seat, tempo=tempo)
        self._name = name
        self._hand_out = hand_out
        self._chance = chance
        self._kept_back: deque[tuple[State, float]] = deque()
        self._thinking = self._warmed_up = False

    def receive(self, state: State, now: float) -> None:
        view = state.views[0]
        if not (self._warmed_up or view.winners):
            self._warmed_up = True
            self._hand_out(Job(warm_up, (view,), lambda _: None))
        self._kept_back.append((state, now))
        self._pass_states_on()

    def _pass_states_on(self) -> None:
        while self._kept_back and not self._thinking:
            view = self._kept_back[0][0].views[0]
            if view != self._decided.view and view.legal_actions():
                self._drop_plan()
                self._decided.view, self._thinking = view, True
                args = self._name, view, self._chance.getrandbits(64)
                self._hand_out(Job(decide, args, self._take_decision))
            else:
                super().receive(*self._kept_back.popleft())

    def _take_decision(self, action: Action) -> None:
        self._decided.action, self._thinking = action, False
        self._pass_states_on()
