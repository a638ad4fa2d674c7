"""SQLite's journal: whatever the moment of a crash or of a full disk, no saved line is lost."""

import random
import shutil

import pytest

from spitsplit.store import journal
from spitsplit.store.database import open_store
from spitsplit.store.errors import StoreError
from tests.support.stored import Sitting


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "TAIL_AGE", 6)
    monkeypatch.setattr(journal, "TRIM_EVERY", 3)
    return tmp_path / "data", None


def sql(store, statement):
    with store.backend.write() as conn:
        return conn.exec_driver_sql(statement).scalar()


def test_the_files_hold_every_line_at_any_moment(store, place, tmp_path):
    rng = random.Random(1)
    tables = [Sitting(store) for _ in range(6)]
    store.commit([table.deal() for table in tables])
    records = {}
    for step in range(200):
        some = rng.sample(tables, rng.randint(1, 3))
        writes = [table.move(rng.randint(1, 2)) for table in some]
        if rng.random() < 0.08:
            records[some[0].match] = some[0].record()
            writes += [some[0].finish(0), some[0].deal()]
        for _ in range(rng.choice([1, 1, 2])):
            assert store.commit(writes) == set()
        if step % 23 == 0:
            with open_store(shutil.copytree(place[0], tmp_path / str(step)), None) as crashed:
                assert [crashed.claim(t.id).lines for t in tables] == [t.lines for t in tables]
                assert {match: crashed.record(match) for match in records} == records
    assert [store.claim(t.id).lines for t in tables] == [t.lines for t in tables]
    assert 0 < sql(store, "SELECT count(*) FROM journal") < 30


def test_short_matches_leave_nothing_behind(store):
    tables = [Sitting(store) for _ in range(4)]
    for _ in range(20):
        store.commit([table.deal() for table in tables])
        store.commit([table.move() for table in tables])
        store.commit([table.finish(0) for table in tables])
        assert not any(store.backend.tail(table.match).lines for table in tables)
    assert sql(store, "SELECT count(*) FROM journal") < 10
    assert sql(store, "SELECT count(*) FROM lines") == 0


def test_a_full_disk_refuses_a_move_until_there_is_room(store):
    table = Sitting(store)
    store.commit([table.deal()])
    sql(store, "PRAGMA max_page_count = 1")
    for _ in range(1000):
        write = table.move(5)
        try:
            store.commit([write])
        except StoreError as error:
            why = str(error)
            break
    assert "disk is full" in why
    assert store.backend.tail(table.match).lines.get(write.seq) is None
    sql(store, "PRAGMA max_page_count = 1000000")
    store.commit([write])
    assert store.claim(table.id).lines == table.lines
