"""Tables of people who play match after match, come back when cut off, and keep a ledger."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import cycle, islice
from typing import Any

import aiohttp

from harness.ledger import Ledger, Move
from spitsplit.bot_seat import BotSeat
from spitsplit.bots import make_bot
from spitsplit.client import Api, CutOff, News, Player
from spitsplit.rules import Action
from spitsplit.table.messages import Command, State

from .seating import seat_together

# Game, rules, people and bots. The matches are short, so that failures meet every stage of one.
_TABLES: list[tuple[str, dict[str, Any], int, list[str]]] = [
    ("spit", {"max_rounds": 2}, 2, []),
    ("speed", {}, 2, []),
    ("split", {"target": 10}, 3, []),
    ("spit", {"max_rounds": 1, "auto_flip": False}, 1, ["level3"]),
    ("speed", {}, 1, ["level2"]),
    ("split", {"target": 20}, 1, ["greedy"]),
    ("spit", {"max_rounds": 2, "layout": "four", "round_end": "choose"}, 2, []),
    ("split", {"target": 30, "style": "original"}, 2, ["greedy", "random"]),
]
_TEMPO = 0.15  # A move then takes about a tenth of a second.
_PATIENCE = 60


class Witness(Player):
    """Notes all that it is told. `drops` counts lost sockets, and `refusals` failed tries."""

    def __init__(self, api: Api, table_id: str, ledger: Ledger, rng: random.Random) -> None:
        super().__init__(api, table_id, self._new_bot)
        self.stays = True
        self.drops = self.refusals = self.moves = 0
        self._ledger = ledger
        self._rng = rng
        self._sent: dict[int, Command] = {}
        self._left_off: tuple[str, int] | None = None

    @property
    def can_play(self) -> bool:
        """Whether everyone is at the table, and nothing but a countdown holds play up."""
        state = self.state
        return bool(state and state.status != "paused" and not (state.away or self.trouble))

    async def attend(self, silence: float) -> None:
        """Play until cut off while `stays` is false."""
        async with self.connected(silence=silence):
            await self.play()

    async def send(self, command_id: int, command: Command) -> None:
        self._sent[command_id] = command
        await super().send(command_id, command)

    async def hear(self, news: News | CutOff, at: float) -> None:
        await super().hear(news, at)
        if isinstance(news, CutOff):
            self.drops += news.opened
            self.refusals += not news.opened
            self.done = not self.stays
        elif isinstance(news, State):
            self._note(news)

    def _new_bot(self, game: str, seat: int) -> BotSeat:
        name = "greedy" if game == "split" else "random"  # Random play makes Split endless.
        return BotSeat(make_bot(name, game, self._rng.getrandbits(64)), seat, tempo=_TEMPO)

    def _note(self, state: State) -> None:
        assert self.table
        assert self.table.match
        match, answer, move = self.table.match, state.answer, None
        if self._left_off and (match != self._left_off[0] or state.seq < self._left_off[1]):
            self._ledger.faults.append(
                f"a player left off at {self._left_off} and came back to {(match, state.seq)}"
            )
        self._left_off = (match, state.seq) if state.seq and state.status != "over" else None
        if answer and isinstance(command := self._sent.pop(answer.id, None), Action) and answer.ok:
            move = Move(state.seq, answer.id, command)
            self.moves += 1
        if state.seq:
            self._ledger.note(self.table.id, match, self.table.you[0], state, move)


class Crowd:
    """All three games, between people and against bots."""

    def __init__(self, session: aiohttp.ClientSession, url: str, rng: random.Random) -> None:
        self.ledger = Ledger()
        self.tables: list[list[Witness]] = []
        self.players: list[Witness] = []
        self._session = session
        self._url = url
        self._rng = rng

    async def sit_down(self, tables: int) -> None:
        for game, rules, count, bots in islice(cycle(_TABLES), tables):
            apis = [Api(self._session, self._url) for _ in range(count)]
            table = await seat_together(apis, game, rules, bots)
            rngs = (random.Random(self._rng.random()) for _ in range(count))
            people = [Witness(api, table, self.ledger, next(rngs)) for api in apis]
            self.tables.append(people)
            self.players += people

    @asynccontextmanager
    async def playing(self, silence: float) -> AsyncIterator[list[asyncio.Task[None]]]:
        """Everyone plays until the block ends, and gives a socket up after `silence` seconds."""
        async with asyncio.TaskGroup() as group:
            for player in self.players:
                player.stays = True
            tasks = [group.create_task(player.attend(silence)) for player in self.players]
            yield tasks
            for task in tasks:
                task.cancel()

    async def all_back(self) -> None:
        await until(lambda: all(p.can_play for p in self.players), "everyone is at their table")

    async def finish(self) -> None:
        """Play every match to its end, then audit them all on the records that the server gives."""
        for player in self.players:
            player.wants_rematch = False
        await until(
            lambda: all(p.state and p.state.status == "over" for p in self.players),
            "every match has ended",
        )
        matches, records = self.ledger.so_far(), {}
        for match in matches:
            async with self._session.get(f"{self._url}/api/matches/{match}/record") as response:
                if response.ok:
                    records[match] = await response.read()
        self.ledger.audit(matches, records)


async def until(condition: Callable[[], object], what: str) -> None:
    """Wait for `condition`, or fail naming `what`."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + _PATIENCE
    while not condition():
        if clock() > deadline:
            raise RuntimeError(f"waited {_PATIENCE} s in vain until {what}")
        await asyncio.sleep(0.01)
