"""Getting together, playing to the end, and coming back."""

import asyncio
import hashlib
import signal
import sqlite3
from contextlib import closing

import pytest

from harness.server import Server
from spitsplit.records import read_record
from spitsplit.store.database import FILE_NAME
from tests.support.hosting import eventually

SHORT = {"spit": {"max_rounds": 2}, "speed": {}, "split": {"target": 20}}


async def record_of(client):
    status, text = await client.http("GET", f"/api/matches/{client.table['match']}/record")
    assert status == 200
    return text


async def test_a_guest_finds_the_table_by_code_or_list_and_looking_takes_no_seat(new_client):
    host, guest = new_client(), new_client()
    table = await host.create(rules={"layout": "four"}, listed=True)
    _, seen = await guest.http("GET", f"/api/tables/{table}")
    await guest.http("GET", f"/t/{table}")
    await guest.connect(table)
    assert (seen["rules"]["layout"], seen["link"]) == ("four", f"{host.url}/t/{table}")
    assert (guest.table["you"], guest.table["seats"][1]["kind"]) == ([], "open")

    typed = f"{seen['code'][:3]}-{seen['code'][3:]}".lower()
    assert await guest.http("GET", f"/api/codes/{typed}") == (200, {"id": table})
    assert table in [each["id"] for each in (await guest.http("GET", "/api/tables"))[1]["tables"]]

    assert (await host.post(table, "join"))[1]["you"] == [0]
    assert (await guest.post(table, "join", name="Bo"))[1]["you"] == [1]
    await guest.until(lambda: guest.table["seats"][1]["kind"] == "person")
    assert (await new_client().post(table, "join"))[1]["code"] == "table_full"
    listed = (await guest.http("GET", "/api/tables"))[1]["tables"]
    assert table not in [each["id"] for each in listed]


async def test_a_friends_name_is_trimmed_and_otherwise_kept(new_client):
    table = await new_client().create()
    _, joined = await new_client().post(table, "join", name=" <b>李 👩‍👩‍👧</b> ")
    assert joined["seats"][1]["name"] == "<b>李 👩‍👩‍👧</b>"


async def test_a_table_whose_host_has_gone_leaves_the_list_until_they_return(new_client):
    host, stranger = new_client(), new_client()
    table = await host.create(listed=True)

    async def until_listed(wanted):
        async def is_as_wanted():
            tables = (await stranger.http("GET", "/api/tables"))[1]["tables"]
            return (table in [each["id"] for each in tables]) == wanted

        await eventually(is_as_wanted)

    assert (await host.connect(table)).table["seats"][0]["here"]
    await host.socket.close()
    await until_listed(False)
    assert not (await stranger.http("GET", f"/api/tables/{table}"))[1]["seats"][0]["here"]
    assert (await host.connect(table)).table["listed"]
    await until_listed(True)


async def test_of_many_who_join_at_once_exactly_one_gets_the_seat(new_client):
    table = await new_client().create()
    answers = await asyncio.gather(*(new_client().post(table, "join") for _ in range(8)))
    assert sorted(status for status, _ in answers) == [200] + [409] * 7


async def test_seats_change_until_the_deal_and_only_as_the_host_says(pair):
    table, host, guest = await pair()
    first = host.table["commitment"]
    assert (await guest.post(table, "seat", seat=0, bot=None))[1]["code"] == "not_host"
    assert (await guest.post(table, "leave"))[1]["you"] == []
    await guest.until(lambda: guest.closed)
    await host.post(table, "seat", seat=1, bot="level2")
    await host.until(lambda: host.table["commitment"] not in (None, first))
    await host.send("ready")
    assert (await host.post(table, "seat", seat=1, bot=None))[1]["code"] == "already_started"


@pytest.mark.parametrize("game", SHORT)
async def test_a_whole_match_with_checkable_deals_and_a_rematch(pair, game):
    table, host, guest = await pair(game, rules=SHORT[game])
    commitment, match = host.table["commitment"], host.table["match"]
    assert (await host.post(table, "rematch"))[1]["code"] == "not_finished"
    await host.send("ready", entropy="12" * 8)
    await guest.send("ready", entropy="34" * 8)
    assert (await host.http("GET", f"/api/matches/{match}/record"))[0] == 404
    await asyncio.gather(host.play(), guest.play())

    seeds, winners = host.state["seeds"], host.view["winners"]
    assert hashlib.sha256(seeds["seed"].encode()).hexdigest() == commitment
    assert seeds["entropy"] == ["12" * 8, "34" * 8]
    text = await record_of(host)
    record = read_record(text.encode())
    assert (record.commitment, list(record.replay().winners)) == (commitment, winners)
    assert host.secret not in text

    _, asked = await host.post(table, "rematch")
    assert (asked["match"], [seat["rematch"] for seat in asked["seats"]]) == (match, [True, False])
    await guest.post(table, "rematch")
    await host.status("waiting")
    assert host.table["commitment"] != commitment
    tally = [int(winners == [seat]) for seat in (0, 1)]
    assert [seat["wins"] for seat in host.table["seats"]] == tally


async def test_both_see_a_handicap_before_they_agree_to_it(pair):
    table, host, guest = await pair("speed", rules={"handicap": -3}, even_out=True)
    assert (guest.table["rules"]["handicap"], guest.table["even_out"]) == (-3, True)
    await asyncio.gather(host.send("ready"), guest.send("ready"))
    await host.send("resign")
    await guest.until(lambda: guest.table["next_handicap"] == -2)
    await host.post(table, "rematch", rules={"handicap": 7}, lit_cards=True)
    _, plain = await guest.post(table, "rematch")
    assert (plain["started"], plain["offer"]) == (True, None)
    _, asked = await host.post(table, "rematch", rules={"handicap": 5})
    assert asked["offer"]["rules"]["handicap"] == 5
    _, agreed = await guest.post(table, "rematch", **asked["offer"])
    assert (agreed["started"], agreed["rules"]["handicap"]) == (False, 5)
    assert agreed["next_handicap"] == 5


async def test_match_me_ignores_a_loss_with_a_handicap(new_client):
    host, bot = new_client(), [{"kind": "bot", "bot": "match_me"}]
    table = await host.create("speed", bot, rules={"handicap": -3})
    await host.connect(table)
    await host.send("ready")
    await host.send("resign")
    assert (await host.post(table, "rematch"))[1]["seats"][1]["bot"] == "level3"


async def test_a_second_window_takes_the_seat_only_when_it_asks(pair, new_client):
    table, host, _guest = await pair()
    second = await new_client(secret=host.secret).connect(table, "tab=b")
    assert second.closed == (4001, "elsewhere")
    assert (await host.send("ready"))["ok"]
    await second.connect(table, "tab=b&take=1")
    assert await host.until(lambda: host.closed) == (4001, "elsewhere")
    reloaded = await new_client(secret=host.secret).connect(table, "tab=b")
    assert reloaded.table["you"] == [0]


async def test_a_line_that_goes_quiet_pauses_the_race(pair):
    table, host, guest = await pair()
    await guest.connect(table, autoping=False)  # It hears pings, and never answers.
    await guest.socket.send_json({"id": 1, "type": "ready", "seat": 1})
    await host.send("ready")
    state = await host.status("paused")
    assert (state["away"], state["pause"]["reason"]) == ([1], "away")
    await guest.connect(table)
    await host.status("playing")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
async def test_a_restart_returns_everyone_to_the_same_cards(pair, tmp_path, how):
    with Server(tmp_path, tempo=0.01) as server:
        table, host, guest = await pair("split", server)
        await asyncio.gather(*(c.play(lambda c=c: c.state["seq"] >= 3) for c in (host, guest)))
        await asyncio.gather(host.send("resume"), guest.send("resume"))
        views = [host.view, guest.view]
        status = await asyncio.to_thread(server.stop, how)
        assert (status, server.log) == (0 if how == signal.SIGINT else -how, "")
        server.start()
        for client, view in zip((host, guest), views, strict=True):
            await client.connect(table)
            await client.until(lambda client=client: client.state)
            assert client.view == view


async def test_looking_at_a_table_does_not_load_it(new_client, tmp_path):
    with Server(tmp_path) as server:
        host = new_client(server)
        table = await host.create(others=[{"kind": "bot", "bot": "level1"}])
        _, seen = await host.http("GET", f"/api/tables/{table}")
        assert (await host.http("GET", f"/api/tables/{table}/qr.svg"))[0] == 200
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
            assert database.execute("SELECT fence FROM tables").fetchall() == [(0,)]
        await host.connect(table)
        assert seen["commitment"] is not None
        assert (seen["match"], seen["commitment"]) == (
            host.table["match"],
            host.table["commitment"],
        )


async def test_an_expert_plays_once_its_tables_are_solved(new_client):
    host = new_client()
    others = [{"kind": "bot", "bot": "expert"}]
    rules = {"target": 10, "style": "original"}  # So that it has a turn even if we split at once.
    await host.connect(await host.create("split", others, rules=rules))
    await host.play()
    assert '"type":"discard","seat":1' in await record_of(host)


async def test_match_me_follows_results(new_client):
    host, levels = new_client(), []
    table = await host.create("speed", [{"kind": "bot", "bot": "match_me"}])
    await host.connect(table)
    for _ in range(2):
        await host.status("waiting")
        levels.append(host.table["seats"][1]["bot"])
        await host.send("ready")
        await host.send("resign")
        await host.post(table, "rematch")
    assert levels == ["level3", "level2"]
