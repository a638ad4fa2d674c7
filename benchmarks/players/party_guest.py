"""One person at a party, who goes wherever it says and reconnects as the page does."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Any

from spitsplit.bot_seat import BotSeat
from spitsplit.bots import make_bot
from spitsplit.client import Api, CutOff, News, NoAnswer, Player, Socket, TableInfo
from spitsplit.table.messages import State

_LOOK_SECONDS = 4
_BOT = "random@400"


class _AtTable(Player):
    """Plays one of the party's tables, and passes each state to `note`."""

    def __init__(
        self, api: Api, table: str, rng: random.Random, note: Callable[[TableInfo, State], None]
    ) -> None:
        bot = make_bot(_BOT, "speed", rng.getrandbits(64))
        super().__init__(api, table, lambda _, seat: BotSeat(bot, seat))
        self.wants_rematch = False
        self._note = note

    async def hear(self, news: News | CutOff, at: float) -> None:
        await super().hear(news, at)
        if self.table and isinstance(news, State):
            self._note(self.table, news)


class PartyGuest:
    """Keeps what it saw, so that the party's own figures can be checked against that."""

    def __init__(self, api: Api, party_id: str, rng: random.Random) -> None:
        self.api = api
        self.table_id = ""
        self.path = f"/api/parties/{party_id}"
        self.you: dict[str, Any] = {}
        self.party: dict[str, Any] = {}
        self.outcomes: dict[str, str] = {}
        """How each match ended for it, as the table itself said."""
        self.forfeits: dict[str, str] = {}
        """The outcome of each table that the party settled without a result."""
        self.tables: list[tuple[str, float, float]] = []
        """Each table that it was given, since when it had been free, and when it was told."""
        self.free_since = 0.0
        """When it came to a running party, or its look at the latest result was due to end."""
        self.progress_at = time.monotonic()
        """When it was last given a table or saw a card played."""
        self.reads_the_party = True
        self._rng = rng
        self._playing: asyncio.Task[None] | None = None

    async def attend(self) -> None:
        """Join, and take part until cancelled."""
        while not self.you:
            with suppress(NoAnswer):
                self.you = (await self.api.post(f"{self.path}/join", name=""))["you"]
            await asyncio.sleep(0 if self.you else 0.5)
        self.free_since = self.progress_at = time.monotonic()
        try:
            async with aclosing(Socket(self.api, f"{self.path}/ws").messages()) as messages:
                async for message in messages:
                    if self.reads_the_party and not isinstance(message, CutOff):
                        self._hear(message)
        finally:
            self._go_to(None)

    def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "party":
            self.party = message
        elif message["type"] == "you":
            self.you, table, now = message, message["table"], time.monotonic()
            if (last := message["last"]) and last["how"] != "played":
                if last["table"] not in self.forfeits:
                    self.free_since = now + _LOOK_SECONDS
                self.forfeits[last["table"]] = last["outcome"]
            if table and table != self.table_id:
                self.tables.append((table, min(self.free_since, now), now))
                self.progress_at = now
            if table != self.table_id:
                self._go_to(table)

    def _go_to(self, table: str | None) -> None:
        if self._playing:
            self._playing.cancel()
        self._playing = asyncio.create_task(self._play(table)) if table else None
        self.table_id = table or ""

    async def _play(self, table: str) -> None:
        player = _AtTable(self.api, table, self._rng, self._note)
        async with player.connected():
            await player.play()

    def _note(self, table: TableInfo, state: State) -> None:
        if state.events:
            self.progress_at = time.monotonic()
        if state.result and table.id not in self.outcomes:
            self.free_since = time.monotonic() + _LOOK_SECONDS
            self.outcomes[table.id] = state.result.outcomes[table.you[0]]
