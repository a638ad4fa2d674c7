"""How long an own bot may take, and a mark around each call to one, for the watchdog.

It is apart from the watchdog because bots also play in a browser, whose Python has no processes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

LEAST_LOADING_SECONDS = 60.0
GRACE_SECONDS = 2
"""How long past its limit a process gets to end itself, and so to say where its bot hung."""


class Timer(Protocol):
    def begin(self, who: str, call: str, loading: bool) -> None: ...

    def end(self) -> None: ...


timer: Timer | None = None
"""Set only in a worker that has a time limit."""


def loading_seconds(time_limit: float) -> float:
    """A bot that decides in a moment may still take long to import a library or a model."""
    return max(time_limit, LEAST_LOADING_SECONDS)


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
