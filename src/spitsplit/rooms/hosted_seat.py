"""The seat of a host's bot, which decides in another process and may fail at any time."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from msgspec import Struct

from ..bot_seat import BotSeat
from ..bots import Bot
from ..rules import Action, View, useful_actions
from .thinking import Job

Offered = Mapping[str, tuple[str, ...]]
"""The host's bots by name, each with the games that it plays."""


class Decision(Struct, frozen=True):
    view: View
    action: Action
    reaction_ms: float


class RunningBot(Protocol):
    """One bot for one match. False and None mean that it has failed."""

    async def load(self) -> bool: ...

    async def decide(self, view: View) -> Decision | None: ...

    def close(self) -> None: ...


class HostBots(Protocol):
    """Runs the bots that a server's host has named, and no others."""

    @property
    def games(self) -> Offered: ...

    def new_bot(self, name: str, seat: int, seed: int) -> RunningBot: ...

    def note_missing(self, name: str) -> None:
        """A stand-in is taking over from a bot that is not offered any more."""


class _Undecided(Exception):
    """The bot has yet to be asked about `view`."""

    def __init__(self, view: View) -> None:
        self.view = view


class _Answers(Bot[View]):
    """Repeats the bot's latest decision where that applies."""

    decision: Decision | None = None
    is_new = False

    def choose(self, view: View) -> Action:
        # A decision counts although the cards changed while it was being made. Otherwise a quick
        # opponent could keep a slow bot from ever moving.
        if (decision := self.decision) and (
            view == decision.view or (self.is_new and decision.action in view.legal_actions())
        ):
            return decision.action
        raise _Undecided(view)

    def reaction_ms(self, view: View, action: Action) -> float:
        assert self.decision
        return self.decision.reaction_ms


class HostedSeat(BotSeat):
    """Asks `running` one question at a time, and plays `stand_in` once that has failed.

    With no `running`, the stand-in plays from the start. Call `catch_up` before each tick.
    """

    def __init__(
        self,
        running: RunningBot | None,
        stand_in: Bot[Any],
        seat: int,
        hand_out: Callable[[Job], None],
        *,
        tempo: float,
        patient: bool,
    ) -> None:
        self._answers = _Answers(stand_in.rng.getrandbits(64))
        super().__init__(self._answers if running else stand_in, seat, tempo=tempo, patient=patient)
        self.loading = self._asking = running is not None
        self._running = running
        self._stand_in = stand_in
        self._hand_out = hand_out
        self._has_news = False
        self._waiting_since: float | None = None
        if running:
            hand_out(Job(running.load, (), self._take_answer))

    @property
    def failed(self) -> bool:
        return self.bot is self._stand_in

    def think(self, now: float) -> None:
        """The time that the bot takes to answer is part of its reaction."""
        since = now if self._waiting_since is None or self._plan else self._waiting_since
        try:
            super().think(since)
        except _Undecided as undecided:
            self._waiting_since = since
            if self._plan not in useful_actions(undecided.view):
                self._drop_plan()
            if self._running and not self._asking:
                self._asking = True
                self._hand_out(Job(self._running.decide, (undecided.view,), self._take_answer))
        else:
            self._waiting_since = None
            if since < now:
                self.deadline = max(self.deadline, now)

    def catch_up(self, now: float) -> None:
        """Plan with the answer that has just come, if one has."""
        if self._has_news:
            self._has_news, self._answers.is_new = False, True
            self.think(now)
            self._answers.is_new = False

    def close(self) -> None:
        if self._running:
            self._running.close()
            self._running = None

    def _take_answer(self, answer: Decision | bool | None) -> None:
        self.loading = self._asking = False
        self._has_news = True
        if isinstance(answer, Decision):
            self._answers.decision = answer
        elif not answer:
            self.bot = self._stand_in
            self._drop_plan()
