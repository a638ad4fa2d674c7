"""What a release stored opens whole. `write_fixture.py` had that release's server write it."""

import asyncio
import io
import json
import zlib
from zipfile import ZipFile

import aiohttp
import psycopg
import pytest

from harness.server import Server
from spitsplit.cli.main import run
from spitsplit.records import MatchResult, read_record
from spitsplit.server.http.identity import player_for
from spitsplit.store import history
from spitsplit.store.database import open_store
from spitsplit.store.export import export_history
from spitsplit.store.transfer import copy
from tests.store.test_opening import assert_schema_is_current, run_sql
from tests.support.client import Client
from tests.support.releases import ADA, BO, KEEP_TABLES, unpack, with_later_options

RESULTS = {
    "win": MatchResult(("win", "loss")),
    "draw": MatchResult(("draw", "draw")),
    "resigned": MatchResult(("loss", "win"), "resigned"),
    "claimed": MatchResult(("win", "loss"), "away"),
    "stand_in": MatchResult(("loss", "win"), "played", (1,)),
}


@pytest.fixture(params=["schema_1", "schema_3"])
def told(request, tmp_path):
    return unpack(request.param, tmp_path)


@pytest.fixture
def release(told, tmp_path):
    """The folder of one release's files."""
    return tmp_path


@pytest.fixture(params=["killed", "backup", "postgres"])
def old_place(request, release):
    """The arguments of open_store, for each form in which the release left the store."""
    if request.param != "postgres":
        return release / request.param, None
    url = request.getfixturevalue("postgres_url")
    with psycopg.connect(url) as conn:
        conn.execute((release / "postgres.sql").read_bytes())
    return None, url


def results_in(store):
    return {match.id: match.result for match in history.all_finished(store, player_for(ADA))}


def expected_results(told):
    return {told[name]["match"]: result for name, result in RESULTS.items()}


def exported(store, secret):
    file = io.BytesIO()
    export_history(store, player_for(secret), file)
    return ZipFile(file)


def test_each_match_keeps_its_record_and_gets_the_result_in_it(old_place, told):
    with open_store(*old_place) as store:
        assert_schema_is_current(store)
        assert results_in(store) == expected_results(told)
        for name, result in RESULTS.items():
            record = store.record(told[name]["match"])
            assert record.decode() == told[name]["record"]
            assert read_record(record).result() == result


def test_a_draw_and_a_stand_ins_win_are_no_longer_counted_as_wins(old_place, told):
    with open_store(*old_place) as store:
        ada, bo = (json.loads(exported(store, who).read("history.json")) for who in (ADA, BO))
        assert store.bot_results(player_for(ADA), "spit", 10) == [("level3", 0.5)]
        tallies = {
            name: [seat.wins for seat in store.table(told[name]["table"]).seats] for name in RESULTS
        }
    ladder = [(r["bot"], r["won"], r["drawn"], bool(r["best_ms"])) for r in ada["ladder"]]
    assert ladder == [("level1", 1, 0, True), ("level3", 0, 1, False)]
    for [friend] in (ada["friends"], bo["friends"]):
        assert (friend["played"], friend["won"], friend["lost"]) == (3, 1, 1)
    assert tallies == {
        "win": [1, 0],
        "draw": [0, 0],
        "resigned": [0, 1],
        "claimed": [1, 0],
        "stand_in": [0, 0],
    }


@pytest.mark.parametrize("old_place", ["killed", "postgres"], indirect=True)
async def test_matches_that_were_in_play_are_played_to_their_end(old_place, told, release):
    folder, url = old_place
    args = [KEEP_TABLES, "--limit=commands=10000"]
    env = {"SPITSPLIT_DATABASE": url} if url else {}
    with Server(folder or release, tempo=0.01, args=args, env=env) as server:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
            for game in ("spit", "split"):
                ada, bo = (Client(session, server.url, secret) for secret in (ADA, BO))
                await ada.connect(told[game]["table"])
                await ada.until(lambda: ada.state)  # noqa: B023
                assert ada.view == with_later_options(told[game]["view"])
                await bo.connect(told[game]["table"])
                await asyncio.gather(ada.play(), bo.play())
                _, record = await ada.http("GET", f"/api/matches/{ada.table['match']}/record")
                outcomes = read_record(record.encode()).result().outcomes
                assert list(outcomes) == ada.state["result"]["outcomes"]
                await asyncio.gather(ada.socket.close(), bo.socket.close())
            assert (await ada.http("GET", "/api/me/summary"))[1]["finished"] == len(RESULTS) + 2
        assert server.log == ""


def test_an_old_store_can_be_copied_to_postgres(release, told, postgres_url):
    copy(release / "killed", postgres_url)
    with open_store(None, postgres_url) as store:
        assert results_in(store) == expected_results(told)


def test_a_damaged_record_does_not_stop_the_upgrade(release, told):
    damage = {"claimed": b"not zlib", "stand_in": zlib.compress(b"not JSON")}
    for name, data in damage.items():
        where = f"match_id = '{told[name]['match']}'"
        run_sql(release / "backup", f"UPDATE records SET data = x'{data.hex()}' WHERE {where}")
    with open_store(release / "backup", None) as store:
        outcomes = {match: result.outcomes for match, result in results_in(store).items()}
    assert outcomes == {match: result.outcomes for match, result in expected_results(told).items()}


def test_an_export_still_has_all_that_the_old_one_had(release):
    with ZipFile(release / "export.zip") as old, open_store(release / "killed", None) as store:
        new = exported(store, ADA)
        assert new.namelist() == old.namelist()
        was, now = (json.loads(archive.read("history.json")) for archive in (old, new))
        assert all(new.read(name) == old.read(name) for name in old.namelist()[1:])
    for part in ("unfinished", "finished"):
        assert all(a.items() <= b.items() for a, b in zip(was[part], now[part], strict=True))
    for part in ("ladder", "friends"):
        assert all(a.keys() <= b.keys() for a, b in zip(was[part], now[part], strict=True))


@pytest.mark.parametrize(
    ("name", "words", "more"),
    [
        ("win", ": Ada won\n", {}),
        ("draw", ": Ada and level3 tied\n", {}),
        ("resigned", ": Bo won by resignation\n", {"ending": "resigned"}),
        ("claimed", ": Åda won, as Bo was away too long\n", {"ending": "away"}),
        ("stand_in", ": the stand-in for Bo won\n  A bot played for Bo\n", {"stand_ins": [1]}),
    ],
)
def test_replay_says_how_an_exported_match_ended(release, told, capsys, name, words, more):
    with ZipFile(release / "export.zip") as export:
        export.extractall(release)
    [file] = release.glob(f"records/*-{told[name]['match']}.jsonl")
    assert run(["replay", str(file)]) == 0
    assert words in capsys.readouterr().out
    assert run(["replay", "--json", str(file)]) == 0
    said = json.loads(capsys.readouterr().out)
    assert {key: said[key] for key in said.keys() & {"ending", "stand_ins"}} == more
