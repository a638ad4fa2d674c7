"""What every request handler can reach."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from aiohttp import web

from ..store.errors import StoreError
from ..store.store import Store
from .allowance import Allowance, SharedAllowance
from .http import Refusal
from .pulse import Pulse
from .rooms import Rooms
from .settings import Settings
from .worker import Worker

T = TypeVar("T")
Args = TypeVarTuple("Args")

# Not fewer: on somebody's own busy computer, spare time may never come.
_CROWD_TABLES = 100
_DATABASE_SECONDS = 8


class Context:
    """One server's settings, store, live tables and limits."""

    def __init__(self, settings: Settings, store: Store) -> None:
        limits = settings.limits
        self.settings = settings
        self.store = store
        self.lan_origin: str | None = None
        self._threads = ThreadPoolExecutor(4, "store")
        # Two, so that no bot or hint queues behind a review. A match is waiting for those, so
        # they come first on a busy machine.
        reviewer, thinker = Worker("reviews", 15, self._crowded), Worker("bots", 0, self._crowded)
        self._workers = reviewer, thinker
        self._in_crowd = False
        self.work, self.think = reviewer.run, thinker.run
        self.rooms = Rooms(settings, store, self.db, thinker.run_surely)
        self.pulse = Pulse()
        self.sockets: Counter[str] = Counter()
        """How many each address has open."""
        self.requests = Allowance(10 * limits.requests, 10_000)
        self.new_tables = SharedAllowance(
            limits.player_tables,
            limits.address_tables,
            "too_many_tables",
            "too many new tables: wait a minute",
        )
        self.wrong_codes = SharedAllowance(
            limits.player_codes,
            limits.address_codes,
            "too_many_codes",
            "too many wrong codes: wait a minute, or use the link",
        )

    def _crowded(self) -> bool:
        """A crowd lasts until half of it has gone, as its end may cost each worker a restart."""
        self._in_crowd = len(self.rooms) >= _CROWD_TABLES / (2 if self._in_crowd else 1)
        return self._in_crowd

    async def db(self, call: Callable[[*Args], T], *args: *Args) -> T:
        """Run a store's method off the event loop. If that fails by time-out, it may yet finish."""
        try:
            async with asyncio.timeout(_DATABASE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, call, *args)
        except TimeoutError:
            raise StoreError("the database does not answer") from None

    async def finished_record(self, match_id: str) -> bytes:
        """A match's record, or a Refusal that doesn't tell an unfinished match from none."""
        record = await self.db(self.store.record, match_id)
        if record is None:
            raise Refusal(404, "not_found", "no finished match has that id")
        return record

    async def close(self) -> None:
        """Pause and save every table, and stop."""
        self.pulse.stop()
        await self.rooms.close()
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(wait=False, cancel_futures=True)


CONTEXT = web.AppKey("context", Context)


def context(request: web.Request) -> Context:
    return request.app[CONTEXT]
