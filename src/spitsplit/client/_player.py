"""Plays one seat of a table with a bot, match after match.

One task only reads the socket, so pings are answered and each state is stamped with its arrival
however long the bot thinks. The other passes what has come to a `BotSeat`, and sends its moves.
"""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..bot_seat import BotSeat
from ..rules import Resign, View
from ..table.messages import Answer, Command, Pause, Ready, Resume, State
from ._api import Api
from ._errors import JoinError, NoAnswer, Refused
from ._messages import News, TableInfo, Trouble, Undelivered, read_news
from ._socket import CutOff, Socket

log = logging.getLogger(__package__)
T = TypeVar("T")

# After a command that never reached the table, such as one too many in a second.
_BACK_OFF_MS = 1000
_LEAVING_SECONDS = 3


class Played(Struct, frozen=True):
    """A match that a bot has played to its end."""

    match: str
    """The match's id, under which the server has its record."""
    game: str
    names: tuple[str, ...]
    """Each seat's player. People type these, so escape them before you show them."""
    outcome: Literal["win", "draw", "loss"]
    view: View
    """The bot's last view, with its `seat` and the `winners`."""
    resigned: int | None
    """The seat that resigned or stayed away for too long."""


class Player:
    """A player who has a seat at the table `table_id`. Call `play` inside `connected`.

    `seat_for(game, seat)` gives the bot for each match. `state` is None while cut off.
    """

    def __init__(self, api: Api, table_id: str, seat_for: Callable[[str, int], BotSeat]) -> None:
        self.table: TableInfo | None = None
        self.state: State | None = None
        self.trouble = False
        """Whether the server can't save just now."""
        self.wants_rematch = True
        self.done = False
        """Set this to end `play`."""
        self._api = api
        self._path = f"/api/tables/{table_id}"
        self._seat_for = seat_for
        self._socket: Socket | None = None
        self._inbox: asyncio.Queue[tuple[News | CutOff | Exception | None, float]] = asyncio.Queue()
        self._bot: BotSeat | None = None
        """The bot of the match under way."""
        self._answered: TableInfo | None = None
        """The `table` message to which we last answered with our consent to a rematch."""

    @asynccontextmanager
    async def connected(self, **limits: float) -> AsyncIterator[None]:
        """Keep a socket open. `limits` are those of `Socket`."""
        self._socket = Socket(self._api, f"{self._path}/ws?tab=bot", **limits)
        self._inbox = asyncio.Queue()
        listener = asyncio.create_task(self._listen(self._socket))
        try:
            yield
        finally:
            self.state = None
            listener.cancel()
            await asyncio.wait([listener])

    async def play(self) -> None:
        """Play until `done`, or until the table is closed or our seat is taken away."""
        self.done = False
        while not self.done:
            changed_at = await self._take_news(self._bot.deadline if self._bot else math.inf)
            if self.done or not (self.table and self.state):
                continue
            if self.state.status == "over":
                await self._agree_to_rematch(self.table)
            elif self._bot:
                await self._move(self._bot, self.state, changed_at)

    async def leave(self, resign: bool) -> bool:
        """Free the seat if nothing is dealt, and return whether that happened.

        With `resign`, give up a match of two.
        """
        table, state, bot = self.table, self.state, self._bot
        with suppress(JoinError, TimeoutError):
            async with asyncio.timeout(_LEAVING_SECONDS):
                if not state or state.status == "waiting":
                    await self._api.post(f"{self._path}/leave")
                    return True
                if resign and bot and table and len(table.seats) == 2:
                    await self.send(bot.new_id(), Resign(bot.seat))
                    while self._bot:
                        await self._take_news(math.inf)
        return False

    # A subclass may extend these six.

    def arrived(self, news: News | CutOff) -> None:
        """A message has come. `hear` gets it only once the bot has stopped thinking."""

    async def call(self, work: Callable[[], T]) -> T:
        """Run the bot's own code."""
        return work()

    async def plays(self, game: str) -> bool:
        """Whether the bot can play `game`."""
        return True

    async def send(self, command_id: int, command: Command) -> None:
        assert self._socket
        await self._socket.send(command_id, command)

    async def finished(self, played: Played) -> None:
        """A match in which the bot took part is over."""

    async def hear(self, news: News | CutOff, at: float) -> None:
        """Take in one message, which arrived `at`."""
        match news:
            case CutOff():
                self.state, self.trouble = None, False
            case Trouble():
                self.trouble = bool(news.code)
            case TableInfo():
                self._hear_table(news)
            case State() if self.table:
                await self._hear_state(self.table, news, at)
            case Undelivered(code, int(command_id)) if self._bot and self.state:
                answer = Answer(command_id, False, code, lock=_BACK_OFF_MS)
                self._bot.note(replace(self.state, answer=answer, last_id=None), at)

    async def _listen(self, socket: Socket) -> None:
        try:
            async with aclosing(socket.messages()) as messages:
                async for message in messages:
                    news = message if isinstance(message, CutOff) else read_news(message)
                    if news is not None:
                        self.arrived(news)
                        self._inbox.put_nowait((news, _now()))
            self._inbox.put_nowait((None, _now()))
        except ValueError as error:
            unreadable = JoinError(f"the server sent what this release can't read: {error}")
            self._inbox.put_nowait((unreadable, _now()))
        except Exception as error:
            self._inbox.put_nowait((error, _now()))

    async def _take_news(self, deadline: float) -> float | None:
        """Wait for news until `deadline`, and hear all that has come.

        Returns when the bot last had something new to think about, if it had.
        """
        batch = []
        with suppress(TimeoutError):
            async with asyncio.timeout(None if deadline == math.inf else (deadline - _now()) / 1e3):
                batch.append(await self._inbox.get())
        batch += [self._inbox.get_nowait() for _ in range(self._inbox.qsize())]
        changed_at = None
        for news, at in batch:
            if self.done:
                break
            if isinstance(news, Exception):
                raise news
            if news is None:
                self._end("The table has been closed or removed.")
            else:
                await self.hear(news, at)
                changed_at = at if isinstance(news, State | Undelivered) else changed_at
        return changed_at

    def _hear_table(self, table: TableInfo) -> None:
        if not self.table or table.match != self.table.match:
            self.state = self._bot = None
        self.table = table
        if not table.you:
            self._end("The bot's seat was taken away.")

    async def _hear_state(self, table: TableInfo, state: State, at: float) -> None:
        self.state, seat = state, table.you[0]
        if state.status != "over":
            self._bot = self._bot or await self.call(lambda: self._seat_for(table.game, seat))
            self._bot.note(state, at)
        elif self._bot:
            self._bot = None
            await self.finished(_played(table, state))

    async def _move(self, bot: BotSeat, state: State, changed_at: float | None) -> None:
        if changed_at is not None:
            if courtesy := _courtesy(state, bot.seat):
                await self.send(bot.new_id(), courtesy)
            await self.call(lambda: bot.think(changed_at))
        now = _now()
        for command_id, command in bot.take_due(now):
            if isinstance(command, Ready) and state.status == "waiting":
                command = Ready(command.seat, secrets.token_hex(16))
            await self.send(command_id, command)
            await self.call(lambda: bot.think(now))

    async def _agree_to_rematch(self, table: TableInfo) -> None:
        """Consent at once, so that a person need only ask, and two bots play on.

        An offer that the bot can't play is answered with the same match again.
        """
        seat, offer = table.you[0], table.offer or {}
        if not self.wants_rematch or table.seats[seat].rematch or table is self._answered:
            return
        if offer and all(each.get("seat") != seat for each in offer["seats"]):
            return
        if offer and not await self.plays(offer["game"]):
            log.warning("The bot does not play the game that was offered, and asks for the same.")
            offer = {}
        with suppress(NoAnswer):  # The next message brings another try.
            with suppress(Refused):  # The table has moved on, as its next message will say.
                await self._api.post(f"{self._path}/rematch", **offer)
            self._answered = table

    def _end(self, why: str) -> None:
        log.warning(why)
        self.done, self._bot = True, None


def _courtesy(state: State, seat: int) -> Command | None:
    """A server's own bots never hold a pause up, nor let a table sleep while they have a move.

    A bot that can think again also sends its stand-in away.
    """
    if state.answer and not state.answer.ok:
        return None
    if state.pause_offer and seat not in state.pause_offer.seats:
        return Pause(seat, ask=True)
    if state.pause and state.pause.reason == "asleep" and state.views[0].legal_actions():
        return Resume(seat)
    if state.status != "paused" and seat in (state.stand_ins or ()):
        return Resume(seat)
    return None


def _played(table: TableInfo, state: State) -> Played:
    view = state.views[0]
    first: Literal["win", "draw"] = "win" if len(view.winners) == 1 else "draw"
    names = tuple(seat.name or seat.bot or "" for seat in table.seats)
    outcome = first if view.seat in view.winners else "loss"
    return Played(table.match or "", table.game, names, outcome, view, state.resigned)


def _now() -> float:
    return time.perf_counter() * 1000
