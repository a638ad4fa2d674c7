"""Long computations, in a process of low priority so that no live table waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from .http import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")

_MOST_WAITING = 32


class Worker:
    """One process, started on first use."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, call: Callable[[*Args], T], *args: *Args) -> T:
        """The result of `call(*args)`. All three must pickle."""
        if self._waiting >= _MOST_WAITING:
            raise Refusal(503, "server_full", "the server is busy: try again in a moment")
        self._pool = pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _settle_in
        )
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, call, *args)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise Refusal(503, "restarting", "the worker stopped: try again") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for child in multiprocessing.active_children():
                child.terminate()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too; the server ends us.
    if hasattr(os, "nice"):
        os.nice(15)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
