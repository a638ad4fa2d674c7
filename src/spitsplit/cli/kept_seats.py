"""Keeps a joined bot's secret on disk, so that a later command gets the same seat again."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from ..client import table_link

# By then a server with the usual settings has cleared an unused table away.
_KEPT_SECONDS = 30 * 24 * 3600


class KeptSeat(NamedTuple):
    secret: str
    file: Path

    def note_taken(self, bot: str) -> None:
        """The secret has got a seat, which `bot` is playing."""
        self.file.with_suffix(".bot").write_text(_digest(bot))


def new_secret() -> str:
    return secrets.token_urlsafe(32)


@contextmanager
def kept_seat(folder: Path, link: str, bot: str, new: str) -> Iterator[KeptSeat]:
    """A secret that was used at the table of `link` before, or else `new`, which is then kept.

    The seat that `bot` had comes first, and then one that another bot has left. A running command
    holds its secret's lock, so a second one becomes a second player.
    """
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = _digest(tuple(table_link(link)))
    taken = sorted(folder.glob(f"{key}-*.bot"), key=lambda f: (f.read_text() != _digest(bot), f))
    for place in chain(taken, (folder / f"{key}-{copy}" for copy in count())):
        file = place.with_suffix(".secret")
        lock = FileLock(file.with_suffix(".lock"), blocking=False)
        try:
            lock.acquire()
        except Timeout:
            continue
        try:
            secret = (file.read_text() if file.exists() else "") or new
            file.write_text(secret)
            _forget_old(folder)
            yield KeptSeat(secret, file)
        finally:
            lock.release()
        return


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]


def _forget_old(folder: Path) -> None:
    for file in folder.glob("*.secret"):
        # Another command may be clearing the same file away.
        with suppress(OSError):
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                for suffix in (".secret", ".bot", ".lock"):
                    file.with_suffix(suffix).unlink(missing_ok=True)
