"""Keeps a joined bot's secret on disk, so that the same command gets the same seat again."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ..client import table_link

# By then a server with the usual settings has cleared an unused table away.
_KEPT_SECONDS = 30 * 24 * 3600


def new_secret() -> str:
    return secrets.token_urlsafe(32)


@contextmanager
def kept_secret(folder: Path, link: str, bot: str, new: str) -> Iterator[str]:
    """The secret that `bot` last had at the table of `link`, or else `new`, which is then kept.

    A running command holds its secret's lock, so a second copy of it becomes a second player.
    """
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = hashlib.sha256(repr((*table_link(link), bot)).encode()).hexdigest()[:32]
    for copy in count():
        file = folder / f"{key}-{copy}.secret"
        lock = FileLock(file.with_suffix(".lock"), blocking=False)
        try:
            lock.acquire()
        except Timeout:
            continue
        try:
            secret = (file.read_text() if file.exists() else "") or new
            file.write_text(secret)
            _forget_old(folder)
            yield secret
        finally:
            lock.release()
        return


def _forget_old(folder: Path) -> None:
    for file in folder.glob("*.secret"):
        # Another command may be clearing the same file away.
        with suppress(OSError):
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()
                file.with_suffix(".lock").unlink()
