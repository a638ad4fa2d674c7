"""A worker's own process. It imports little, so that it starts quickly.

Each way on its socket go pickles, each after its length. A job is a function and its arguments. An
answer is whether the call returned, and then its result or its exception.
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


def _answer(call: Any, args: tuple[Any, ...]) -> bytes:
    try:
        return packed((True, call(*args)))
    except Exception as error:
        return packed((False, error))


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too; the server ends us.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or NumPy starts a busy thread for each core.
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(niceness)
