"""Long computations, in another process, so that no live table waits for them.

The standard process pool passes each job through two threads. They take turns with the event loop
for the interpreter, and cost it more than an expert's decision would. A socket needs neither.
"""

import asyncio
import logging
import multiprocessing
import os
import pickle
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, TypeVarTuple

from .http import Refusal
from .worker_process import HEAD, do_jobs, packed

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_MOST_WAITING = 32


class _Stopped(Exception):
    """The process could not start, or ended before it answered."""


class Worker:
    """One process, started on first use and again if it ends. It does its jobs in order.

    The higher its `niceness`, the less it gets of a busy machine. While `crowded` is true, it gets
    only time that nothing else wants. Linux may not let it go back afterwards.
    """

    def __init__(self, niceness: int, crowded: Callable[[], bool] = bool) -> None:
        self._niceness = niceness
        self._crowded = crowded
        self._jobs: asyncio.Queue[tuple[bytes, asyncio.Future[bytes]]] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None
        self._process: BaseProcess | None = None

    async def run(self, call: Callable[[*Args], T], *args: *Args) -> T:
        """The result of `call(*args)`, or a Refusal. All three must pickle."""
        if self._jobs.qsize() >= _MOST_WAITING:
            raise Refusal(503, "server_full", "the server is busy: try again in a moment")
        try:
            return await self._run(call, *args)
        except _Stopped:
            raise Refusal(503, "restarting", "the worker stopped: try again") from None

    async def run_surely(self, call: Callable[[*Args], T], *args: *Args) -> T:
        """Like `run`, for what a match is waiting for: if the process fails, a thread steps in."""
        try:
            return await self._run(call, *args)
        except _Stopped:
            return await asyncio.to_thread(call, *args)

    async def _run(self, call: Callable[[*Args], T], *args: *Args) -> T:
        answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((packed((call, args)), answer))
        if self._task is None:
            self._task = asyncio.create_task(self._hand_over())
        outcome: tuple[bool, Any] = pickle.loads(await answer)
        if not outcome[0]:
            raise outcome[1]
        result: T = outcome[1]
        return result

    async def _hand_over(self) -> None:
        """Pass on one job at a time, so that a process that ends takes only one with it."""
        writer = None
        try:
            while True:
                job, answer = await self._jobs.get()
                if answer.done():  # Nobody is waiting for it any more.
                    continue
                try:
                    if writer is None or not (self._process and self._process.is_alive()):
                        reader, writer = await self._start(writer)
                    self._give_way()
                    writer.write(job)
                    data = await reader.readexactly(int.from_bytes(await reader.readexactly(HEAD)))
                except (OSError, EOFError) as error:
                    log.warning("a worker stopped", extra={"cause": str(error)})
                    self._end_process()
                    if not answer.done():
                        answer.set_exception(_Stopped())
                else:
                    if not answer.done():
                        answer.set_result(data)
        finally:
            if writer:
                writer.close()

    async def _start(
        self, old: asyncio.StreamWriter | None
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if old:
            old.close()
        ours, theirs = socket.socketpair()
        with theirs:
            spawn = multiprocessing.get_context("spawn")
            process = spawn.Process(target=do_jobs, args=(theirs, self._niceness), daemon=True)
            await asyncio.to_thread(process.start)
        self._process = process
        return await asyncio.open_connection(sock=ours)

    def _give_way(self) -> None:
        """A job's arrival must not push the server off its core, which the batch class ensures.

        In a crowd that is not enough: a core with such a process on it isn't offered to the server.
        """
        if sys.platform == "linux" and self._process and self._process.pid:
            policy = os.SCHED_IDLE if self._crowded() else os.SCHED_BATCH
            with suppress(OSError):
                os.sched_setscheduler(self._process.pid, policy, os.sched_param(0))

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def close(self) -> None:
        """Stop. Jobs that are waiting get no answer."""
        if self._task:
            self._task.cancel()
        self._end_process()
