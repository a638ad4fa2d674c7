"""The daily deal on a device, and what an export keeps of it."""

import pytest
from msgspec import structs

from spitsplit.arena.contest import Contest
from spitsplit.bots import make_bot
from spitsplit.records import Entry, Player, Record
from spitsplit.review.par import par_of
from spitsplit.rules import Reshuffle, SplitGame, SplitRules
from tests.support import daily
from tests.support.device import Tab


async def test_everyone_gets_the_same_cards(tab):
    await daily.check_the_cards(tab, Tab())


@pytest.mark.parametrize("check", daily.CHECKS)
async def test_the_daily_deal(tab, check):
    await check(tab)


async def test_an_import_keeps_the_first_try_and_a_deletion_forgets_it(tab):
    for _ in range(2):
        await daily.begin(tab, "speed")
        await daily.resign(tab)
    _, export = await tab.http("GET", "api/me/export")
    other = Tab()
    assert (await other.http("POST", "api/me/import", export.body))[1]["added"] == 2
    assert await daily.overview(other) == await daily.overview(tab)
    await tab.http("POST", "api/me/delete")
    assert (await daily.overview(tab))["days"] == {}


def record_of(first):
    game, entries = SplitGame(SplitRules(target=1000), seed=3), []
    bots = make_bot(first, "split", 1), make_bot("greedy", "split")
    while len(game.results) < 3:
        entries += game.advance()
        [seat] = game.active_seats
        entries.append(bots[seat].choose(game.view(seat)))
        game.apply(entries[-1])
    assert not any(isinstance(event, Reshuffle) for event in entries)
    players = Player("Ada"), Player("greedy", "greedy")
    return Record("split", game.rules, players, [Entry(0, e) for e in entries]).to_bytes()


def test_the_expert_ties_with_its_own_play_and_beats_random_play():
    own, random = par_of(record_of("expert")), par_of(record_of("random"))
    assert own.expert == own.scores
    assert random.expert[0] > random.scores[0]


def test_the_par_plays_for_the_target_as_the_expert_does():
    for seed in range(20):
        record = Contest("split", ("expert", "greedy"), {"target": 100}).play(seed)[1]
        as_a_person = structs.replace(record, players=(Player("Ada"), record.players[1]))
        par = par_of(as_a_person.to_bytes())
        assert par.expert == par.scores
