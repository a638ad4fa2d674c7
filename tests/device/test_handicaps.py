"""A handicap at a table: evening out, and what history makes of it."""

import pytest

from spitsplit.records import read_record
from spitsplit.rules import HANDICAP_CARDS


async def rematch(tab, table, **body):
    before = tab.table["match"]
    status, answer = await tab.post(table, "rematch", **body)
    assert status == 200, answer
    await tab.until(lambda: tab.closed or tab.table["match"] != before)
    await tab.connect(table)
    return tab.table["rules"].get("handicap", 0)


async def test_a_handicap_is_shown_dealt_and_kept_but_is_not_on_the_ladder(tab):
    await tab.sit("speed", "level8", rules={"handicap": 2}, lit_cards=True)
    assert (tab.table["rules"]["handicap"], tab.table["lit_cards"]) == (2, True)
    match = await tab.resign()
    record = read_record((await tab.get(f"api/matches/{match}/record")).body)
    dealt = next(game.cards for _, game in record.steps() if game.round)
    count = HANDICAP_CARDS["speed"][1]
    assert dealt == (20 - count, 20 + count)
    review = (await tab.get(f"api/matches/{match}/review"))["review"]
    assert (review["rules"]["handicap"], review["checked"]) == (2, True)
    assert (await tab.get("api/me/summary"))["ladder"] == []
    await tab.sit("speed", "level8", rules={"handicap": 0})
    assert "handicap" not in tab.table["rules"]
    await tab.resign()
    assert [rung["played"] for rung in (await tab.get("api/me/summary"))["ladder"]] == [1]


async def test_match_me_ignores_a_handicapped_result(tab):
    table = await tab.sit("speed", "match_me", rules={"handicap": -1})
    await tab.resign()
    assert await rematch(tab, table, rules={}) == 0
    assert tab.table["seats"][1]["bot"] == "level3"
    await tab.resign()
    await rematch(tab, table)
    assert tab.table["seats"][1]["bot"] == "level2"


@pytest.mark.parametrize(
    ("first", "following"), [(-1, [0, 1]), (6, [7, 7]), (3, [4, 6]), (-7, [-5, -3])]
)
async def test_evening_out_moves_to_the_next_step_that_the_loser_feels(tab, first, following):
    table = await tab.sit("spit", "level1", rules={"handicap": first}, even_out=True)
    for steps in following:
        await tab.resign()
        assert (await tab.get(f"api/tables/{table}"))["next_handicap"] == steps
        assert await rematch(tab, table) == steps


async def test_evening_out_can_be_started_and_stopped_at_a_result(tab):
    table = await tab.sit("speed", "level1")
    for body, steps in (({}, 0), ({"even_out": True}, 1), ({}, 2), ({"even_out": False}, 2)):
        await tab.resign()
        assert await rematch(tab, table, **body) == steps


async def test_the_help_follows_a_person_to_another_seat_and_ends_with_split(tab):
    table = await tab.sit("speed", "level1", even_out=True, lit_cards=True)
    await tab.resign()
    seats = [{"kind": "bot", "bot": "level1"}, {"kind": "person", "seat": 0}]
    assert await rematch(tab, table, seats=seats) == -1
    await tab.resign()
    seats = [{"kind": "bot", "bot": "greedy"}, {"kind": "person", "seat": 1}]
    assert await rematch(tab, table, game="split", seats=seats) == 0
    assert (tab.table["even_out"], tab.table["lit_cards"]) == (False, False)


@pytest.mark.parametrize(
    "wanted",
    [
        {"game": "speed", "rules": {"handicap": 8}},
        {"game": "split", "rules": {"handicap": 1}},
        {"game": "split", "even_out": True},
        {"game": "split", "lit_cards": True},
    ],
)
async def test_a_handicap_that_does_not_exist_is_refused(tab, wanted):
    status, answer = await tab.http("POST", "api/tables", wanted | {"seats": [{"kind": "me"}] * 2})
    assert (status, answer["code"]) == (400, "bad_rules")
