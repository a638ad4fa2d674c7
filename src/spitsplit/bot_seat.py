"""Plays a bot at a table, as the page does for a person.

The bot receives the table's states and sends commands, so it knows no more than a page does.

Its reaction time starts when the seat first has a move. If the cards change meanwhile, the bot
chooses again. It keeps its deadline if its first choice is still legal, and otherwise starts a new
reaction. In the last part of a reaction it no longer notices changes, like a person whose hand is
already moving: it sends the move, which may lose the race.
"""

import math
from typing import Any

from msgspec.structs import replace

from .bots import Bot, RaceView, predict, varied
from .rules import Action, Move, Play, SpeedView, SplitView, Take, View, useful_actions
from .table.messages import Command, Press, Ready, State

# The last part of a reaction, in which a move can no longer be held back.
_UNSTOPPABLE_SHARE = 0.35
_UNSTOPPABLE_MS = 400
_PRESS_MS = 1500
_READY_MS = 300
_COUNTDOWNS_WITHOUT_MOVES = ("start", "resume")
_RACING = ("playing", "countdown", "steady")
# A patient bot earns one play for each of the person's, and can save up this many.
_MOST_OWED = 2
# A relaxed table shows no clock, so a bot that waited longer would look like a frozen page.
_LONGEST_PATIENT_MS = 2500


class BotSeat:
    """One bot at one seat, for one match. Times are in milliseconds.

    Pass each state to `receive`, and call `act` once `deadline` has come. `tempo` multiplies every
    delay. A `patient` bot keeps step with the person opposite, and leaves the slap to them.

    Both of those end by thinking. Where that takes real time, call their halves yourself: `note`
    and `take_due` never run the bot, and `think` does.
    """

    def __init__(
        self, bot: Bot[Any], seat: int, *, tempo: float = 1.0, patient: bool = False
    ) -> None:
        self.bot = bot
        self.seat = seat
        self.deadline = math.inf
        self._tempo = tempo
        self._patience = _Patience(seat) if patient else None
        self._state: State | None = None
        self._plan: Command | None = None
        self._planned_on: View | None = None
        self._unstoppable_from = math.inf
        self._unanswered: dict[int, Command] = {}
        self._last_id = 0
        self._locked_until = -math.inf

    def receive(self, state: State, now: float) -> None:
        """Take in a state that has just arrived."""
        self.note(state, now)
        self.think(now)

    def act(self, now: float) -> list[tuple[int, Command]]:
        """The commands to send now, each with its id. The list is empty before `deadline`."""
        if commands := self.take_due(now):
            self.think(now)
        return commands

    def note(self, state: State, now: float) -> None:
        """Take in a state, and leave the plan to the next `think`."""
        before, self._state = self._state, state
        if state.last_id is not None:
            self._last_id = max(self._last_id, state.last_id)
            self._unanswered.clear()
            self._drop_plan()
        if answer := state.answer:
            self._unanswered.pop(answer.id, None)
            if answer.lock:
                self._locked_until = now + answer.lock
                self._drop_plan()
        view = self._own_view(state)
        if isinstance(view, SplitView):
            # When its person returns, a stand-in gets no more states, and so may miss an answer. It
            # stops waiting for one as soon as the match has moved on.
            if before is not None and before.seq != state.seq:
                self._unanswered.clear()
        elif self._patience:
            self._patience.watch(view)
        if state.status == "paused":
            self._unanswered.clear()

    def think(self, now: float) -> None:
        """Plan for the latest state, unless it is too late to hold the planned move back."""
        if state := self._state:
            view = self._own_view(state)
            too_late = now >= self._unstoppable_from and state.status in _RACING
            if not too_late or isinstance(view, SplitView):
                self._plan_for(state, view, now)

    def take_due(self, now: float) -> list[tuple[int, Command]]:
        """Like `act`, but the next plan is left to `think`."""
        command = self._plan
        if now < self.deadline or command is None:
            return []
        self._drop_plan()
        command_id = self.new_id()
        self._unanswered[command_id] = command
        if self._patience and isinstance(command, Play):
            self._patience.spend()
        return [(command_id, command)]

    def new_id(self) -> int:
        """An id for one more command from this seat."""
        self._last_id += 1
        return self._last_id

    def _own_view(self, state: State) -> View:
        views = state.views
        return views[0] if len(views) == 1 else next(v for v in views if v.seat == self.seat)

    def _plan_for(self, state: State, view: View, now: float) -> None:
        status = state.status
        if status == "playing" or status == "taking" or _open_countdown(state):
            seen = self._foreseen(view) if self._unanswered else view
            if seen is None:
                self._drop_plan()
            elif actions := useful_actions(seen):
                self._plan_action(state, seen, actions, now)
            elif status == "playing" and self._may_press(state, view):
                if not isinstance(self._plan, Press):
                    self._set_plan(Press(self.seat), varied(self.bot.rng, _PRESS_MS), now)
            else:
                self._drop_plan()
        elif self._must_be_ready(state, view):
            if not isinstance(self._plan, Ready):
                self._set_plan(Ready(self.seat), _READY_MS, now)
        else:
            self._drop_plan()

    def _foreseen(self, view: View) -> View | None:
        """`view` after the unanswered moves, or None if the bot must wait for their answers."""
        if isinstance(view, SplitView):
            return None
        for command in self._unanswered.values():
            if isinstance(command, (Play, Move)):
                if command in view.legal_actions():
                    view = predict(view, command)
            elif not isinstance(command, Press):
                return None
        return view

    def _plan_action(
        self, state: State, view: View, actions: tuple[Action, ...], now: float
    ) -> None:
        if self._patience and not self._patience.allows(state, view):
            self._drop_plan()
        elif self._plan is None or self._plan not in actions:
            action = self.bot.choose(view)
            reaction = self.bot.reaction_ms(view, action)
            if self._patience:
                reaction = min(reaction, _LONGEST_PATIENT_MS)
            delay = self._set_plan(action, reaction, now)
            if not isinstance(action, Take):
                self._unstoppable_from = self.deadline - min(
                    delay * _UNSTOPPABLE_SHARE, _UNSTOPPABLE_MS
                )
            self._planned_on = view
        elif view != self._planned_on:
            self._plan, self._planned_on = self.bot.choose(view), view

    def _may_press(self, state: State, view: View) -> bool:
        pressed = state.pressed or ()
        # A patient bot agrees to a spit, but never hurries the person by asking first.
        if self._patience and not pressed:
            return False
        return not (self._unanswered or view.phase != "play" or self.seat in pressed)

    def _must_be_ready(self, state: State, view: View) -> bool:
        asked = state.status == "waiting" or (
            state.status == "round_over" and isinstance(view, SplitView)
        )
        return asked and not self._unanswered and self.seat not in (state.ready or ())

    def _set_plan(self, command: Command, delay: float, now: float) -> float:
        delay *= self._tempo
        self._plan, self._unstoppable_from = command, math.inf
        self.deadline = max(now + delay, self._locked_until)
        return delay

    def _drop_plan(self) -> None:
        self._plan = None
        self.deadline = self._unstoppable_from = math.inf


def _open_countdown(state: State) -> bool:
    """Whether a countdown is running that a move would cancel."""
    countdown = state.countdown
    return state.status == "countdown" and not (
        countdown and countdown.reason in _COUNTDOWNS_WITHOUT_MOVES
    )


class _Patience:
    """Holds a bot to one play for each of the person's, unless the person can't go on."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._person = 1 - seat
        self._owed = 0
        self._round = 0
        self._cards = 0

    def watch(self, view: RaceView) -> None:
        person = self._person
        if isinstance(view, SpeedView):
            cards = view.held[person] + view.draw[person]
        else:
            cards = view.sides[person].stock
        played = self._cards - cards
        self._owed = min(self._owed + played, _MOST_OWED) if view.round == self._round else 0
        self._round, self._cards = view.round, cards

    def spend(self) -> None:
        self._owed = max(self._owed - 1, 0)

    def allows(self, state: State, view: View) -> bool:
        if isinstance(view, SplitView):
            return True
        if self._owed > 0 and view.phase == "play":
            return True
        if not isinstance(view, SpeedView):
            if view.phase == "take":
                return view.rules.round_end == "choose"
            if not useful_actions(replace(view, seat=self._person)):
                return True
        warned = state.warning.seats if state.warning else ()
        return self._person in (state.pressed or ()) or self._seat in warned
