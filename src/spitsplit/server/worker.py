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
_JOB_SECONDS = 30


class _Stopped(Exception):
    """The process could not start, or ended or hung before it answered."""


class Worker:
    """One process, started on first use and again if it ends. It does its jobs in order.

    The higher its `niceness`, the less it gets of a busy machine. While `crowded` is true, it gets
    only time that nothing else wants. It is ended if a job takes over `_JOB_SECONDS`.
    """

    def __init__(self, name: str, niceness: int, crowded: Callable[[], bool] = bool) -> None:
        self._name = name
        self._niceness = niceness
        self._crowded = crowded
        self._jobs: asyncio.Queue[tuple[bytes, asyncio.Future[bytes]]] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None
        self._process: BaseProcess | None = None
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._idle = False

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
        while True:
            job, answer = await self._jobs.get()
            if answer.done():  # Nobody is waiting for it any more.
                continue
            try:
                async with asyncio.timeout(_JOB_SECONDS):
                    data = await self._ask(job)
            except (OSError, EOFError) as error:  # A TimeoutError is an OSError.
                self._log_stop("no answer" if isinstance(error, TimeoutError) else str(error))
                self._end_process()
                if not answer.done():
                    answer.set_exception(_Stopped())
            else:
                if not answer.done():
                    answer.set_result(data)

    async def _ask(self, job: bytes) -> bytes:
        if self._process and not self._process.is_alive():
            self._log_stop(f"exit code {self._process.exitcode}")
            self._end_process()
        if self._process and not self._give_way():
            self._end_process()
        if self._streams is None:
            self._streams = await self._start()
        reader, writer = self._streams
        writer.write(job)
        return await reader.readexactly(int.from_bytes(await reader.readexactly(HEAD)))

    async def _start(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        ours, theirs = socket.socketpair()
        with theirs:
            spawn = multiprocessing.get_context("spawn")
            process = spawn.Process(target=do_jobs, args=(theirs, self._niceness), daemon=True)
            await asyncio.to_thread(process.start)
        self._process, self._idle = process, False
        self._give_way()
        return await asyncio.open_connection(sock=ours)

    def _give_way(self) -> bool:
        """A job's arrival must not push the server off its core, which the batch class ensures.

        In a crowd that is not enough: a core with such a process on it isn't offered to the server.
        Returns False if it is stuck in the idle class, which only root may leave.
        """
        if sys.platform == "linux" and self._process and self._process.pid:
            idle = self._crowded()
            with suppress(OSError):
                policy = os.SCHED_IDLE if idle else os.SCHED_BATCH
                os.sched_setscheduler(self._process.pid, policy, os.sched_param(0))
                self._idle = idle
            return idle or not self._idle
        return True

    def _log_stop(self, cause: str) -> None:
        log.warning("a worker stopped", extra={"worker": self._name, "cause": cause})

    def _end_process(self) -> None:
        if self._process:
            self._process.kill()
        if self._streams:
            self._streams[1].transport.abort()
        self._process = self._streams = None

    def close(self) -> None:
        """Stop. Jobs that are waiting get no answer."""
        if self._task:
            self._task.cancel()
        self._end_process()
