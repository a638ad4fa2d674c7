"""Drives one room with the real clock, sockets and store. A move passes through `step`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutinefunction
from math import inf
from typing import Any, Protocol, TypeVarTuple

from ..rooms.connection import Connection
from ..rooms.messages import RESTARTING, Goodbye
from ..rooms.model import TableRow, Write
from ..rooms.refusal import Refusal
from ..rooms.room import CANT_SAVE, Room
from ..rooms.thinking import Job
from .clock import now

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
Send = Callable[[bytes | Goodbye], None]
Think = Callable[..., Awaitable[Any]]
"""Calls a function with its arguments, off the event loop."""
Done = Callable[[Write, bool], None]
"""Is given a write, and whether it was saved. If not, it never will be."""


class Committer(Protocol):
    """Saves writes in the background, and keeps trying while its storage fails."""

    def add(self, write: Write, done: Done) -> None: ...

    def before_next_commit(self, call: Callable[[], None]) -> None:
        """Make `call` soon enough for its writes to join the next commit."""


class RoomDriver:
    """Nothing here waits in the middle of a step, so a room sees one thing at a time.

    `on_close` is called once, when the room has left memory.
    """

    def __init__(
        self, room: Room, committer: Committer, think: Think, on_close: Callable[[], None]
    ) -> None:
        self.room = room
        self.sockets: dict[Connection, Send] = {}
        self.closed = False
        self._committer = committer
        self._think = think
        self._on_close = on_close
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = inf
        self._jobs: set[asyncio.Task[None]] = set()
        self._row_news = asyncio.Event()

    def step(self, event: Callable[[*Args, float], None], *args: *Args) -> None:
        """Tell the room of `event`, with `args` and the time, and do all that follows from it."""
        if self.closed:
            return
        room, time = self.room, now()
        try:
            event(*args, time)
            room.tick(time)
            if write := room.take_write():
                self._committer.add(write, self._committed)
            for connection, message in room.take_messages(time):
                if send := self.sockets.get(connection):
                    send(message)
            for job in room.take_jobs():
                self._jobs.add(task := asyncio.create_task(self._run(job)))
                task.add_done_callback(self._jobs.discard)
            self._set_timer(room.deadline, time)
        except Exception:
            self._fail()
        if room.is_idle:
            self.close()

    def receive(self, connection: Connection, data: bytes, time: float) -> None:
        """A command counts from when it arrives, but its answer has to wait for a commit.

        So its step is put off until just before that commit. Many rooms' steps then run in a row,
        which costs much less than running each by itself.
        """
        self.room.receive(connection, data, time)
        self._committer.before_next_commit(partial(self.step, self.room.tick))

    async def change(self, row: TableRow) -> None:
        """Make `row` the table's, and return once it is saved and everyone has been told."""
        room = self.room
        if not room.trouble:
            self.step(room.change, row)
        while not (room.trouble or self.closed):
            if room.row is room.saved_row:
                return
            await self._row_news.wait()
        if self.closed:
            raise Refusal(503, "restarting", "the table is moving: try again")
        raise Refusal(503, "storage", CANT_SAVE)

    def set_trouble(self, trouble: bool) -> None:
        self.step(self.room.set_trouble, trouble)
        self._wake_changes()

    def close(self) -> None:
        """Leave memory, saving nothing more. Players reconnect to whoever has the table next."""
        if self.closed:
            return
        self.closed = True
        self.room.close()
        if self._timer:
            self._timer.cancel()
        for send in self.sockets.values():
            send(RESTARTING)
        self._wake_changes()
        self._on_close()

    def _committed(self, write: Write, saved: bool) -> None:
        if not saved:  # The table is gone, someone else has it, or the write was at fault.
            self.close()
            return
        self.step(self.room.saved, write)
        if write.row:
            self._wake_changes()
        if write.end:
            log.info("match ended", extra={"game": self.room.row.game})

    def _set_timer(self, due: float, time: float) -> None:
        """Nearly every move puts the deadline off, so a timer that is too early is left to ring."""
        if due < self._timer_due:
            if self._timer:
                self._timer.cancel()
            wait = max(due - time, 1) / 1000  # The loop's timers count whole milliseconds.
            self._timer = asyncio.get_running_loop().call_later(wait, self.step, self._timer_rang)
            self._timer_due = due

    def _timer_rang(self, time: float) -> None:
        self._timer, self._timer_due = None, inf

    async def _run(self, job: Job) -> None:
        try:
            call = job.call if iscoroutinefunction(job.call) else partial(self._think, job.call)
            result = await call(*job.args)
        except Exception:
            self._fail()
        else:
            self.step(lambda time: job.done(result))

    def _wake_changes(self) -> None:
        self._row_news.set()
        self._row_news.clear()

    def _fail(self) -> None:
        """A fault of ours harms no other table, and this one comes back from what is saved."""
        log.exception("table failed", extra={"game": self.room.row.game})
        self.close()
