"""Parties in both databases."""

from random import Random

import pytest
from msgspec.structs import replace

from spitsplit.party import requests
from spitsplit.party.model import TableNews
from spitsplit.party.party import Party
from spitsplit.party.waits import Waits
from spitsplit.rooms.dealer import Dealer
from spitsplit.store import players
from spitsplit.store.database import FILE_NAME, open_store
from spitsplit.store.errors import CodeTaken, StoreError
from spitsplit.store.transfer import backup, copy


def begun(store, save=True):
    """A party of ada and bo that has just paired them: its first write, and its fence."""
    dealer = Dealer(Random())
    row = requests.new_row(requests.NewParty("speed", "arena"), "host", dealer)
    store.parties.create(row)
    row, fence = store.parties.load(row.id)
    party = Party(row, dealer, Random(0), Waits(), 0)
    party.hear({}, {"ada", "bo"}, 0)
    for player in ("ada", "bo"):
        requests.join(party, player, player.title())
    requests.start(party, "host")
    party.tick()
    write = party.take_write()
    assert not save or store.parties.save(write, fence)
    return write, fence


def test_a_pairing_and_its_table_are_saved_together_or_not_at_all(store):
    write, fence = begun(store, save=False)
    party, [table] = write.row.id, write.new_tables
    with pytest.raises(StoreError):
        store.parties.save(replace(write, new_tables=[table, table]), fence)
    row, newer = store.parties.load(party)
    assert not store.parties.save(write, fence)
    assert store.parties.news(party, fence, []) is None
    assert (row.pairings, store.table(table.id)) == ([], None)

    assert store.parties.save(write, newer)
    news = store.parties.news(party, newer, [table.id, "gone"])
    assert news == {table.id: TableNews(idle_ms=news[table.id].idle_ms)}
    assert (store.parties.load(party)[0], store.table(table.id)) == (write.row, table)


def test_parties_and_tables_share_their_codes(store):
    write, _ = begun(store)
    table = replace(write.new_tables[0], id="other", code=write.row.code)
    with pytest.raises(CodeTaken):
        store.create_table(table)
    store.create_table(replace(table, code="FFFFFF"))
    for code in ("FFFFFF", write.row.code):
        with pytest.raises(CodeTaken):
            store.parties.create(replace(write.row, id="other", code=code))


def test_a_party_follows_a_merge_and_forgets_a_deleted_player(store):
    write, fence = begun(store)
    players.merge(store, "ada", "new")
    players.merge(store, "host", "new")
    assert not store.parties.save(write, fence)
    players.forget(store, "bo")
    row, _ = store.parties.load(write.row.id)
    assert (row.host, row.guest_for("new").name) == ("new", "Ada")
    assert (row.guest_for("bo"), row.guests[1].name, row.guests[1].gone) == (None, "", "removed")
    assert players.is_retired(store, "host")
    players.forget(store, "new")
    assert "'new'" not in repr(store.parties.load(row.id))


def test_two_guests_who_merge_are_one_guest(store):
    write, _ = begun(store)
    players.merge(store, "ada", "bo")
    row, _ = store.parties.load(write.row.id)
    assert [(guest.player == "bo", guest.gone) for guest in row.guests] == [
        (False, "left"),
        (True, None),
    ]


def test_a_party_is_removed_with_its_tables_or_expires(store, later):
    removed, kept = begun(store)[0], begun(store)[0]
    assert store.parties.remove(removed.row.code)
    assert not store.parties.remove(removed.row.id)
    assert store.table(removed.new_tables[0].id) is None
    assert store.parties.expire(60) == 0
    later(61)
    assert store.parties.expire(60) == 1
    assert store.parties.for_code(kept.row.code) is None


def test_a_party_is_in_a_copy_and_in_a_backup(tmp_path, postgres_url):
    with open_store(tmp_path / "first", None) as store:
        row = begun(store)[0].row
    copy(tmp_path / "first", postgres_url)
    backup(None, postgres_url, tmp_path / FILE_NAME)
    with open_store(tmp_path, None) as store:
        assert store.parties.load(row.id)[0] == row
        players.forget(store, "bo")
        assert store.parties.load(row.id)[0].guest_for("bo") is None
