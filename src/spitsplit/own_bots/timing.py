"""Marks each call to an own bot, for the watchdog.

It is apart from the watchdog because bots also play in a browser, whose Python has no processes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Timer(Protocol):
    def begin(self, who: str, call: str, loading: bool) -> None: ...

    def end(self) -> None: ...


timer: Timer | None = None
"""Set only in a worker that has a time limit."""


@contextmanager
def timed(who: str, call: str, *, loading: bool = False) -> Iterator[None]:
    """Put a call to a bot's own code under this process's time limit, if it has one."""
    if timer is None:
        yield
        return
    timer.begin(who, call, loading)
    try:
        yield
    finally:
        timer.end()
