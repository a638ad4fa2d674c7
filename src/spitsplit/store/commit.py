"""A commit in which a table changes, or a match begins or ends."""

from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from spitsplit.store import lines, rows
from spitsplit.store.backend import Backend, now
from spitsplit.store.model import MatchRow, Outcome, Write
from spitsplit.store.schema import matches, seats, tables


def commit(backend: Backend, writes: Sequence[Write]) -> set[str]:
    with backend.write() as conn:
        # Locked in the order of their ids, as everywhere, so that two servers never deadlock.
        query = (
            select(tables.c.id, tables.c.fence)
            .where(tables.c.id.in_({write.table for write in writes}))
            .order_by(tables.c.id)
            .with_for_update()
        )
        fences = {found.id: found.fence for found in conn.execute(query)}
        owned = [write for write in writes if fences.get(write.table) == write.fence]
        for write in owned:
            if write.row:
                rows.update_table(conn, write.row, touched_at=now())
            if write.new_match:
                _begin(conn, write.table, write.new_match)
        lines.save(conn, [(w.match, w.seq, now(), w.lines) for w in owned if w.match and w.lines])
        for write in owned:
            if write.match and write.outcome and _finish(conn, write.match, write.outcome):
                lines.pack(conn, write.match, backend.tail(write.match))
                conn.execute(
                    update(tables).where(tables.c.id == write.table), {"touched_at": now()}
                )
    return {write.table for write in writes if fences.get(write.table) != write.fence}


def _begin(conn: Connection, table_id: str, match: MatchRow) -> None:
    if conn.scalar(select(matches.c.id).where(matches.c.id == match.id)):
        return
    table = conn.execute(
        update(tables).where(tables.c.id == table_id).returning(tables.c.body, tables.c.match_id),
        {"match_id": match.id, "touched_at": now()},
    ).one()
    rows.add_match(conn, rows.table_of(table), match, now())


def _finish(conn: Connection, match_id: str, outcome: Outcome) -> bool:
    """False if the match had ended already."""
    ended = conn.execute(
        update(matches).where(matches.c.id == match_id, matches.c.finished_at.is_(None)),
        {"finished_at": now(), "played_ms": outcome.played_ms, "resigned": outcome.resigned},
    )
    if ended.rowcount:
        won = seats.c.seat.in_(outcome.winners)
        conn.execute(update(seats).where(seats.c.match_id == match_id).values(won=won))
    return bool(ended.rowcount)
