"""Commits every table's new entries in small batches, off the event loop.

A batch goes in three passes: judge the commands that have come, commit, send. The same code run for
many tables in a row, with no system call in between, costs a good deal less than run piecemeal.
The passes are callbacks and the thread has a plain queue, as a task and an executor's futures would
be paid for eighty times a second. A table's deadline simply joins the first batch after it, since
nobody can be told of it before a commit, so a busy server needs no timer for it.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from heapq import heappop, heappush
from math import inf
from queue import SimpleQueue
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
_GAP_MS = 10
_RETRY_SECONDS = 0.5
_STUCK_MS = 2000

_Batch = dict["Room", Write]


class Saver:
    """One commit at a time. A failed one is tried again, unchanged, until it works."""

    def __init__(self, store: Store, on_trouble: Callable[[bool], None]) -> None:
        self._store = store
        self._on_trouble = on_trouble
        self._jobs: SimpleQueue[list[Write] | None] = SimpleQueue()
        self._dirty: dict[Room, None] = {}
        self._later: list[tuple[float, int, Room]] = []  # A heap.
        self._alarm: asyncio.TimerHandle | None = None
        self._batches: list[_Batch] = []
        self._busy = self._committing = False
        self._began = self._next_from = -inf
        self.trouble = False
        self.commits = self.entries = self.failures = 0
        self.seconds = 0.0

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._commit_each, name="commit", daemon=True).start()

    def mark(self, room: "Room") -> None:
        """`room` has commands to judge, or something to save."""
        self._dirty[room] = None
        if not self._busy:
            self._busy = True
            self._go_on()

    def mark_at(self, room: "Room", due: float) -> None:
        """`room` will have something to judge at `due`."""
        heappush(self._later, (due, id(room), room))
        if not self._busy and self._later[0][0] == due:
            self._go_on()

    def watch(self) -> None:
        """A commit that hangs is trouble too. Call this now and then."""
        if self._committing and now() - self._began > _STUCK_MS:
            self._set_trouble("the database does not answer")

    async def close(self, seconds: float) -> bool:
        """Save what is left, if that can be done in time. Returns whether it was."""
        until = now() + 1000 * seconds
        while self._busy and now() < until:  # noqa: ASYNC110
            await asyncio.sleep(_GAP_MS / 1000)
        self._jobs.put(None)
        return not self._busy

    def _judge(self) -> None:
        time, rooms, self._dirty, self._busy = now(), self._dirty, {}, True
        later = self._later
        while later and later[0][0] <= time:
            rooms[heappop(later)[2]] = None
        for room in rooms:
            room.judge(time)
        moves: _Batch = {}
        others: _Batch = {}
        for room in rooms:
            if write := room.take_write(time):
                (others if write.row else moves)[room] = write
        # A match's start or end takes several times as long to commit, so moves don't wait for it.
        self._batches = [batch for batch in (moves, others) if batch]
        if self._batches:
            self._next_from = now() + _GAP_MS
        self._go_on()

    def _go_on(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if self._batches:
            self._began, self._committing = now(), True
            self._jobs.put(list(self._batches[0].values()))
        elif self._dirty:
            wait = self._next_from - now()
            self._loop.call_later(wait / 1000 if wait >= 1 else 0, self._judge)
        else:
            self._busy = False
            if self._later:
                wait = max(self._later[0][0], self._next_from) - now()
                self._alarm = self._loop.call_later(max(wait, 1) / 1000, self._judge)

    def _commit_each(self) -> None:
        """The thread."""
        while writes := self._jobs.get():
            outcome: set[str] | StoreError
            try:
                outcome = self._store.commit(writes)
            except StoreError as error:
                outcome = error
            except Exception:
                log.exception("commit failed")
                outcome = {write.table for write in writes}  # They come back from what is stored.
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._committed, outcome)

    def _committed(self, outcome: set[str] | StoreError) -> None:
        """`outcome` is the tables whose writes were left out, or why nothing was saved."""
        self._committing = False
        if isinstance(outcome, StoreError):
            self.failures += 1
            self._loop.call_later(_RETRY_SECONDS, self._go_on)
            self._set_trouble(str(outcome))
            return
        time, batch = now(), self._batches.pop(0)
        self.commits += 1
        self.seconds += (time - self._began) / 1000
        try:
            with writing_together():
                for room, write in batch.items():
                    if outcome and write.table in outcome:
                        room.close()
                    else:
                        self.entries += len(write.lines)
                        room.saved(write, time)
            self._set_trouble(None)
        finally:
            self._go_on()

    def _set_trouble(self, cause: str | None) -> None:
        if self.trouble != bool(cause):
            self.trouble = bool(cause)
            if cause:
                log.error("can't save, so play is paused", extra={"cause": cause})
            else:
                log.warning("saving works again")
            self._on_trouble(self.trouble)
