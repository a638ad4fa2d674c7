"""Commits every table's new entries in small batches, off the event loop.

A batch goes in three passes: judge the commands that have come, commit, send. The same code run for
many tables in a row, with no system call in between, costs a good deal less than run piecemeal.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from ..store.errors import StoreError
from ..store.model import Write
from ..store.store import Store
from .clock import now
from .connection import writing_together

if TYPE_CHECKING:
    from .room import Room

log = logging.getLogger(__name__)

# A lone move is committed at once. Under load, commits begin this far apart, so that each one's
# cost is shared by many tables.
_GAP_MS = 12
_RETRY_SECONDS = 0.5
_STUCK_MS = 2000


class Saver:
    """One commit at a time. A failed one is tried again, unchanged, until it works."""

    def __init__(self, store: Store, on_trouble: Callable[[bool], None]) -> None:
        self._store = store
        self._on_trouble = on_trouble
        self._thread = ThreadPoolExecutor(1, "commit")
        self._dirty: dict[Room, None] = {}
        self._task: asyncio.Task[None] | None = None
        self._began = -float("inf")
        self._committing = False
        self.trouble = False
        self.commits = self.entries = self.failures = 0
        self.seconds = 0.0

    def mark(self, room: "Room") -> None:
        """`room` has commands to judge, or something to save."""
        self._dirty[room] = None
        if self._task is None:
            self._task = asyncio.create_task(self._run())

    def watch(self) -> None:
        """A commit that hangs is trouble too. Call this now and then."""
        if self._committing and now() - self._began > _STUCK_MS:
            self._set_trouble("the database does not answer")

    async def close(self, seconds: float) -> bool:
        """Save what is left, if that can be done in time. Returns whether it was."""
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)
        self._thread.shutdown(wait=False)
        return not (self._task and self._task.cancel())

    async def _run(self) -> None:
        try:
            while self._dirty:
                if (wait := self._began + _GAP_MS - now()) >= 1:
                    await asyncio.sleep(wait / 1000)
                time = now()
                for room in list(self._dirty):
                    room.catch_up(time)
                rooms, self._dirty = self._dirty, {}
                await self._save([(room, w) for room in rooms if (w := room.take_write())])
        finally:
            self._task = None

    async def _save(self, batch: list[tuple["Room", Write]]) -> None:
        if not batch:
            return
        writes = [write for _, write in batch]
        try:
            fenced = await self._commit(writes)
        except Exception:
            log.exception("commit failed")
            fenced = {write.table for write in writes}  # They come back from what is stored.
        time = now()
        self.commits += 1
        self.seconds += (time - self._began) / 1000
        with writing_together():
            for room, write in batch:
                if write.table in fenced:
                    room.close()
                else:
                    self.entries += len(write.lines)
                    room.saved(write, time)
        self._set_trouble(None)

    async def _commit(self, writes: list[Write]) -> set[str]:
        loop = asyncio.get_running_loop()
        while True:
            self._began, self._committing = now(), True
            try:
                return await loop.run_in_executor(self._thread, self._store.commit, writes)
            except StoreError as error:
                self.failures += 1
                self._set_trouble(str(error))
            finally:
                self._committing = False
            await asyncio.sleep(_RETRY_SECONDS)

    def _set_trouble(self, cause: str | None) -> None:
        if self.trouble != bool(cause):
            self.trouble = bool(cause)
            if cause:
                log.error("can't save, so play is paused", extra={"cause": cause})
            else:
                log.warning("saving works again")
            self._on_trouble(self.trouble)
