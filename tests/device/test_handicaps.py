"""A handicap at a table: evening out, and what history makes of it."""

import random

import pytest

from spitsplit.records import MatchResult, read_record
from spitsplit.rooms import handicaps
from spitsplit.rooms.dealer import Dealer
from spitsplit.rooms.seating import NewSeat, NewTable, new_row
from spitsplit.rules import HANDICAP_CARDS, SpitGame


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


def lost(row, game, ending, outcomes=("loss", "win")):
    return handicaps.after_match(row, MatchResult(outcomes, ending), game)


def spit_row(steps):
    seats = [NewSeat("me"), NewSeat("bot", bot="level1")]
    return new_row(NewTable("spit", seats, {"handicap": steps}), "host", Dealer(random.Random(0)))


@pytest.mark.parametrize(
    ("steps", "following"), [(-1, 0), (0, 1), (6, 7), (7, 7), (3, 4), (4, 6), (-7, -5), (-5, -3)]
)
def test_evening_out_moves_to_the_next_step_that_the_loser_feels(steps, following):
    assert handicaps.next_handicap(lost(spit_row(steps), SpitGame(), "played"), True) == following


def test_a_resignation_in_spit_counts_by_the_cards_owned_and_then_by_the_cards_left():
    row, game, rng, seen = spit_row(0), SpitGame(seed=1), random.Random(1), set()
    while not game.finished and game.round < 4:
        first, second = game.results[-1].owned if game.results else (26, 26)
        left = [side.stock for side in game.view(None).sides]
        deficit = first - second or left[0] - left[1]
        assert lost(row, game, "resigned").step_due == (deficit > 0)
        assert lost(row, game, "resigned", ("win", "loss")).step_due == -(deficit < 0)
        seen.add((first == second, deficit > 0))
        if game.active_seats:
            game.apply(rng.choice(game.legal_actions(rng.choice(game.active_seats))))
        else:
            game.advance()
    assert {level for level, _ in seen} == {behind for _, behind in seen} == {True, False}


@pytest.mark.parametrize(("steps", "following"), [(4, 4), (0, 0), (-4, -3)])
async def test_a_resignation_moves_the_help_only_from_behind(tab, steps, following):
    table = await tab.sit("speed", "level1", rules={"handicap": steps}, even_out=True)
    await tab.resign()
    assert (await tab.get(f"api/tables/{table}"))["next_handicap"] == following
    assert await rematch(tab, table) == following


async def test_evening_out_can_be_started_and_stopped_at_a_result_and_keeps_the_tally(tab):
    table = await tab.sit("speed", "level1", rules={"handicap": -4})
    for body, steps in (({}, -4), ({"even_out": True}, -3), ({}, -2), ({"even_out": False}, -2)):
        await tab.resign()
        assert await rematch(tab, table, **body) == steps
    assert [seat["wins"] for seat in tab.table["seats"]] == [0, 4]


async def test_the_help_follows_a_person_to_another_seat_and_ends_with_split(tab):
    table = await tab.sit("speed", "level1", rules={"handicap": -3}, even_out=True, lit_cards=True)
    await tab.resign()
    seats = [{"kind": "bot", "bot": "level1"}, {"kind": "person", "seat": 0}]
    assert await rematch(tab, table, seats=seats) == 2
    assert [seat["wins"] for seat in tab.table["seats"]] == [1, 0]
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
