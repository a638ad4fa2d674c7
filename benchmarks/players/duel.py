"""Stages races between a near and a far player, in real matches of Spit.

While the table is at rest, one player makes a move, or both wait for a countdown. If the position
that follows lets both play on the same pile, or slap, both do so. Each counts their reaction from
the moment that the position reached them. They know nothing of each other's clock or line.
"""

import asyncio
import random
import time
from typing import NamedTuple

import aiohttp
from msgspec.structs import replace

from spitsplit.client import Api, CutOff, Pings, Socket, TableInfo, read_news
from spitsplit.rules import Action, Play, SpitView, Take
from spitsplit.table.messages import Answer, Command, Ready, State

from .crowd import until
from .seating import seat_together

REACTION_MS = 200
LEAD_MS = 30


class Race(NamedTuple):
    """`sooner` was to react LEAD_MS before the other, and did so by `lead_ms`."""

    sooner: str
    cue: str
    won: bool
    lead_ms: float


class _Racer:
    """Uses the client's socket but not its player, since the duel chooses each move and moment."""

    def __init__(self, api: Api, name: str) -> None:
        self.api = api
        self.name = name
        self.index = 0
        self.state: State | None = None
        self.pings: tuple[int | None, ...] = ()
        self._last_id = 0
        self._next: asyncio.Future[tuple[State, float]] | None = None
        self._answers: dict[int, asyncio.Future[Answer]] = {}

    async def listen(self, table: str) -> None:
        self._socket = Socket(self.api, f"/api/tables/{table}/ws", silence=30)
        async for message in self._socket.messages():
            if isinstance(message, CutOff):
                break
            match read_news(message):
                case TableInfo(you=[seat]):
                    self.index = seat
                case Pings(ms):
                    self.pings = ms
                case State() as state:
                    self.state = state
                    if self._next and not self._next.done():
                        self._next.set_result((state, time.perf_counter()))
                    if state.answer:
                        self._answers.pop(state.answer.id).set_result(state.answer)
        raise RuntimeError(f"the {self.name} player was cut off")

    def next_state(self) -> asyncio.Future[tuple[State, float]]:
        """The next state, and when it arrived."""
        self._next = asyncio.get_running_loop().create_future()
        return self._next

    async def ask(self, command: Command) -> Answer:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._last_id += 1
        self._answers[self._last_id] = answer
        await self._socket.send(self._last_id, command)
        return await answer

    @property
    def position(self) -> tuple[object, ...]:
        if not self.state:
            return (self.name,)
        view = _view(self.state)
        return self.state.status, view.round, view.sides, view.tops


class _Try(NamedTuple):
    cue: State
    reaction_ms: float
    answer: Answer


class Duel:
    """One table. It adds to `races` until there are `wanted`."""

    def __init__(
        self, session: aiohttp.ClientSession, near_url: str, far_url: str, rng: random.Random
    ) -> None:
        self.racers = [_Racer(Api(session, near_url), "near"), _Racer(Api(session, far_url), "far")]
        self._table = ""
        rng.shuffle(self.racers)
        self._rng = rng
        self._sooner = rng.randrange(2)

    async def run(self, races: list[Race], wanted: int) -> None:
        self._table = await seat_together([racer.api for racer in self.racers], "spit", {})
        async with asyncio.TaskGroup() as group:
            listeners = [group.create_task(racer.listen(self._table)) for racer in self.racers]
            await until(self._measured, "the server has measured both lines")
            while len(races) < wanted:
                await until(self._at_rest, "both players see the same position")
                async with asyncio.timeout(30):
                    if race := await self._step():
                        races.append(race)
            for listener in listeners:
                listener.cancel()

    def _measured(self) -> bool:
        return all(racer.pings and all(racer.pings) for racer in self.racers)

    def _at_rest(self) -> bool:
        return self.racers[0].position == self.racers[1].position

    async def _step(self) -> Race | None:
        states = [racer.state for racer in self.racers if racer.state]
        status = states[0].status
        if status in ("waiting", "over"):
            await asyncio.gather(*(self._go_on(racer, status) for racer in self.racers))
            return None
        tries = [
            self._react(racer, racer.next_state(), LEAD_MS * (racer.index != self._sooner))
            for racer in self.racers
        ]
        moves = [move for state in states for move in _view(state).legal_actions()]
        async with asyncio.TaskGroup() as group:
            if moves and status in ("playing", "taking"):
                move = self._rng.choice(moves)
                group.create_task(self.racers[move.seat].ask(move))
            outcomes = await asyncio.gather(*tries)
        sooner, later = outcomes[self._sooner], outcomes[1 - self._sooner]
        if not (sooner and later):
            return None
        name, self._sooner = self.racers[self._sooner].name, 1 - self._sooner
        won = sooner.answer.ok and not later.answer.ok
        return Race(name, self._cue(sooner.cue), won, later.reaction_ms - sooner.reaction_ms)

    async def _go_on(self, racer: _Racer, status: str) -> None:
        if status == "waiting":
            await racer.ask(Ready(racer.index))
        else:
            await racer.api.post(f"/api/tables/{self._table}/rematch")
        await until(lambda: racer.position[0] != status, "the match begins")

    async def _react(
        self, racer: _Racer, cue: asyncio.Future[tuple[State, float]], later_ms: float
    ) -> _Try | None:
        state, arrived = await cue
        move = _contested(state)
        if move is None:
            return None
        await asyncio.sleep(arrived + (REACTION_MS + later_ms) / 1000 - time.perf_counter())
        return _Try(state, (time.perf_counter() - arrived) * 1000, await racer.ask(move))

    def _cue(self, state: State) -> str:
        if state.status == "taking":
            return "slap"
        seat = state.events[0].get("seat") if state.events else None
        return "spit" if seat is None else f"{self.racers[seat].name} move"


def _view(state: State) -> SpitView:
    view = state.views[0]
    assert isinstance(view, SpitView)
    return view


def _contested(state: State) -> Action | None:
    """This seat's move, if both seats have one and either spoils the other."""
    view = _view(state)
    assert view.seat is not None
    if state.status == "taking":
        return Take(view.seat, 0)
    theirs = replace(view, seat=1 - view.seat).legal_actions() if state.status == "playing" else ()
    piles = {move.pile for move in theirs if isinstance(move, Play)}
    plays = (m for m in view.legal_actions() if isinstance(m, Play) and m.pile in piles)
    return min(plays, key=lambda play: play.pile, default=None)
