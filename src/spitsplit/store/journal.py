"""Makes a commit of moves one appended row on SQLite.

Ten moves at ten tables would change ten pages of the index of `lines`, and SQLite writes each
changed page whole, twice. So a commit adds a single row to `journal` instead, and its lines also
stay in memory, in one tail for each match. Old tails move to `lines` a few at a time, one row
each, and the journal is cut behind them. Opening the database replays what the journal holds.
This needs the only writer to be us, which the folder's lock ensures.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from typing import cast

from msgspec import json
from sqlalchemy import Connection, bindparam, delete, select

from spitsplit.store import lines
from spitsplit.store.backend import Tail, now
from spitsplit.store.model import Write
from spitsplit.store.schema import journal

TAIL_AGE = 2000
"""After this many commits a tail is old. It bounds the memory, and the replay at start-up."""
TRIM_EVERY = 32
"""Once in this many commits, at most this many tails are moved: no commit waits for long."""

_Entry = tuple[str, int, list[bytes]]
_INSERT = "INSERT OR REPLACE INTO journal (id, written_at, data) VALUES (?, ?, ?)"
_CUT = delete(journal).where(journal.c.id < bindparam("kept"))
_encode = json.Encoder().encode
_decode = json.Decoder(list[_Entry]).decode


class _Runs:
    """A match's tail as it grows: runs of lines, each joined in a buffer under its first number."""

    __slots__ = ("buffers", "end", "last", "since", "written_at")

    def __init__(self, since: int) -> None:
        self.since = since
        self.buffers: list[tuple[int, bytearray]] = []
        self.last = bytearray()
        self.end = -1
        """The number of the line that would continue the last run."""
        self.written_at = 0

    def runs(self) -> list[tuple[int, list[bytes]]]:
        return [(seq, bytes(buffer).split(b"\n")) for seq, buffer in self.buffers]

    def numbered(self) -> dict[int, bytes]:
        return {at: line for seq, run in self.runs() for at, line in enumerate(run, seq)}


class Journal:
    """The caller holds the write lock for every method."""

    def __init__(self, conn: Connection) -> None:
        self._conn = conn
        self._driver = cast(sqlite3.Connection, conn.connection.driver_connection)
        self._tails: dict[str, _Runs] = {}  # Oldest first.
        self._next = 1
        self._first = 0  # No row of the journal is older.
        with conn.begin():
            for row in conn.execute(select(journal).order_by(journal.c.id)):
                self._next = row.id
                self._remember(_decode(row.data), row.written_at)

    def append(self, writes: Iterable[Write]) -> None:
        entries = [(w.match, w.seq, w.lines) for w in writes if w.lines and w.match]
        if not entries:
            return
        if self._next % TRIM_EVERY == 0:
            limit = self._next - TAIL_AGE
            old = takewhile(lambda match: self._tails[match].since < limit, self._tails)
            if self._first < limit:
                self._trim(list(islice(old, TRIM_EVERY)))
        at = now()
        # One statement is one transaction, and gives up the GIL the fewest times.
        self._driver.execute(_INSERT, (self._next, at, _encode(entries)))
        self._remember(entries, at)

    def tail(self, match_id: str) -> Tail:
        tail = self._tails.get(match_id)
        return Tail(tail.numbered(), tail.written_at) if tail else Tail()

    def drop(self, match_id: str) -> None:
        """Forget a tail whose lines are saved elsewhere."""
        self._tails.pop(match_id, None)

    def empty(self) -> None:
        """Move every tail to `lines`."""
        self._trim(list(self._tails))

    def _remember(self, entries: Iterable[_Entry], at: int) -> None:
        tails = self._tails
        for match, seq, new in entries:
            tail = tails.get(match)
            if tail is None:
                tail = tails[match] = _Runs(self._next)
            if seq == tail.end:
                tail.last += b"\n" + b"\n".join(new)
            else:  # Its first lines, or a commit has gone round the journal or been repeated.
                tail.last = bytearray(b"\n".join(new))
                tail.buffers.append((seq, tail.last))
            tail.end, tail.written_at = seq + len(new), at
        self._next += 1

    def _trim(self, oldest: Sequence[str]) -> None:
        tails = self._tails
        runs = [
            (match, seq, tails[match].written_at, run)
            for match in oldest
            for seq, run in tails[match].runs()
        ]
        kept = next(islice(tails.values(), len(oldest), None), _Runs(self._next))
        with self._conn.begin():
            self._driver.execute("BEGIN IMMEDIATE")
            lines.save(self._conn, runs)
            self._conn.execute(_CUT, {"kept": kept.since})
        self._first = kept.since
        for match in oldest:
            del tails[match]
