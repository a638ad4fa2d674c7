"""A worker's own process. It imports little, so that it starts quickly.

Each way on its socket go pickles, each after its length. A job is a function, its arguments, and
whether to use only spare time from now on. An answer is whether the call returned, and then its
result or its exception.
"""

import os
import pickle
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

HEAD = 4


def packed(value: object) -> bytes:
    """`value` as it is sent."""
    data = pickle.dumps(value)
    return len(data).to_bytes(HEAD) + data


def do_jobs(server: socket.socket, niceness: int) -> None:
    """Answer each job in turn, until the server hangs up or dies."""
    _settle_in(niceness)
    with suppress(ConnectionError, EOFError, pickle.UnpicklingError), server.makefile("rb") as jobs:
        while head := jobs.read(HEAD):
            server.sendall(_answer(*pickle.loads(jobs.read(int.from_bytes(head)))))


def _answer(call: Any, args: tuple[Any, ...], in_spare_time: bool) -> bytes:
    if in_spare_time and sys.platform == "linux":
        # Niceness is not enough: a core with a nice process on it isn't offered to the server.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    try:
        return packed((True, call(*args)))
    except Exception as error:
        return packed((False, error))


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too; the server ends us.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or NumPy starts a busy thread for each core.
    with suppress(OSError):
        if sys.platform != "win32":
            os.nice(niceness)
        if sys.platform == "linux":  # A job's arrival must not push the server off its core.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
