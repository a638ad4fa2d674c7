"""Runs the network in a thread of its own, and the bot in the caller's.

That way round, Ctrl-C stops a bot that hangs, a debugger finds the bot where it expects it, and a
caller that has an event loop of its own, such as a notebook, needs nothing special.
"""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread, get_ident
from typing import Any, TypeVar

from ..own_bots.places import place_of_frame

log = logging.getLogger(__package__)
T = TypeVar("T")

# Windows delivers Ctrl-C only between two waits.
_WAKE_SECONDS = 0.2
_QUIET_SECONDS = 5.0


class CallersThread:
    """The thread that calls `run`. The coroutine that it runs hands work back through `call`."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = get_ident()
        self.is_stuck = False
        """Whether a call to the bot has been warned of, and has yet to return."""

    async def call(self, work: Callable[[], T]) -> T:
        result: Future[T] = Future()
        self._jobs.put((work, result))
        return await asyncio.wrap_future(result)

    async def call_bot(self, work: Callable[[], T]) -> T:
        """Like `call`, with a warning that says where the bot is if it takes long."""
        warning = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._warn)
        try:
            return await self.call(work)
        finally:
            warning.cancel()
            self.is_stuck = False

    def _warn(self) -> None:
        self.is_stuck = True
        place = place_of_frame(sys._current_frames()[self._thread])
        log.warning("The bot has been busy for %g s%s. Ctrl-C stops it.", _QUIET_SECONDS, place)

    def run(self, main: Coroutine[Any, Any, None]) -> None:
        """Run `main` to its end. On Ctrl-C it is cancelled, and may tidy up until the next one."""
        loop = asyncio.new_event_loop()
        task = loop.create_task(main)
        task.add_done_callback(lambda _: self._jobs.put(None))
        thread = Thread(target=loop.run_until_complete, args=[asyncio.wait([task])], daemon=True)
        thread.start()
        try:
            self._work_until_done(task)
        finally:
            loop.call_soon_threadsafe(task.cancel)
            self._work_until_done(task)
            thread.join()
            loop.close()
        task.result()

    def _work_until_done(self, task: asyncio.Task[None]) -> None:
        while not task.done():
            with suppress(Empty):
                if job := self._jobs.get(timeout=_WAKE_SECONDS):
                    _do(*job)


def _do(work: Callable[[], T], result: Future[T]) -> None:
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
