"""Handicaps in the rules and in records."""

import pytest

from spitsplit import Deal, Play, Spit, Take, new_game
from spitsplit.arena.contest import Contest
from spitsplit.records import read_record
from spitsplit.rules import HANDICAP_CARDS, MOST_STEPS, is_behind
from tests.support.matches import record_of

RACES = ("speed", "spit")


@pytest.mark.parametrize("name", RACES)
def test_no_step_gives_fewer_cards_than_the_last(name):
    cards = HANDICAP_CARDS[name]
    assert len(cards) == MOST_STEPS
    assert list(cards) == sorted(cards)


@pytest.mark.parametrize(("handicap", "helped"), [(1, 0), (-1, 1), (7, 0), (-7, 1)])
def test_speed_moves_the_end_of_one_draw_pile_to_the_end_of_the_other(handicap, helped):
    count = HANDICAP_CARDS["speed"][abs(handicap) - 1]
    game = new_game("speed", seed=1, handicap=handicap)
    deal = game.advance()[0]
    assert deal == new_game("speed", seed=1).advance()[0]
    own, other = deal.decks[helped], deal.decks[1 - helped]
    assert tuple(reversed(game._draw[helped])) == own[5 : 20 - count]
    assert tuple(reversed(game._draw[1 - helped])) == other[5:20] + own[20 - count : 20]
    assert (game.cards[helped], game.cards[1 - helped]) == (20 - count, 20 + count)


def round_of_spits(game):
    """A round in which nobody plays, and each seat takes its own pile. Returns the deal."""
    deal = game.advance()[0]
    while game.phase == "play":
        game.apply(Spit("agreed"))
    game.apply(Take(0, 0))
    return deal


@pytest.mark.parametrize(("handicap", "helped"), [(3, 0), (-3, 1)])
def test_spit_moves_the_top_of_the_helped_seats_pile_after_a_round(handicap, helped):
    count = HANDICAP_CARDS["spit"][2]
    game = new_game("spit", seed=1, handicap=handicap)
    first = round_of_spits(game)
    [result] = game.results
    assert (result.taken, result.given) == ((11, 11), count)
    assert (result.owned[helped], result.owned[1 - helped]) == (26 - count, 26 + count)
    second = game.advance()[0]
    assert isinstance(second, Deal)
    gained = set(second.decks[1 - helped]) - set(first.decks[1 - helped])
    assert gained == set(first.decks[helped][-count:])


@pytest.mark.parametrize(("handicap", "behind"), [(0, [False, False]), (1, [False, True])])
def test_between_rounds_of_spit_only_the_cards_owned_say_who_is_behind(handicap, behind):
    game = new_game("spit", seed=1, handicap=handicap)
    game.advance()
    while not (plays := [action for action in game.legal_actions(0) if isinstance(action, Play)]):
        game.apply(Spit("agreed"))
    game.apply(plays[0])
    assert [is_behind(game, seat) for seat in (0, 1)] == [False, True]
    while game.phase == "play":
        game.apply(Spit("agreed"))
    game.apply(Take(0, plays[0].pile))
    assert [is_behind(game, seat) for seat in (0, 1)] == behind


def test_the_last_round_of_spit_has_its_handicap_too():
    game = new_game("spit", seed=1, handicap=-1, max_rounds=1)
    round_of_spits(game)
    assert game.winners == (1,)


def test_a_small_pile_is_handed_over_whole():
    game = new_game("spit", seed=1, handicap=7)
    round_of_spits(game)
    round_of_spits(game)
    result = game.results[1]
    assert result.given == result.taken[0] < HANDICAP_CARDS["spit"][6]
    assert result.owned == (15, 37)


def test_a_record_names_a_handicap_only_if_there_is_one():
    def header(**rules):
        return record_of(new_game("speed", **rules), []).to_bytes()

    assert header(handicap=0) == (
        b'{"format":"spitsplit","version":1,"game":"speed","rules":{"wrap":true,"same_rank":false},'
        b'"players":[{"name":"P0"},{"name":"P1"}]}\n'
    )
    assert b'"same_rank":false,"handicap":-2}' in header(handicap=-2)


@pytest.mark.parametrize("name", RACES)
def test_a_handicapped_match_replays_and_its_shuffles_are_confirmed(name):
    result, record = Contest(name, ("level2", "level6"), {"handicap": 4}).play(1)
    again = read_record(record.to_bytes())
    assert (again.rules.handicap, again.result()) == (4, result)
    assert again.commitment


@pytest.mark.parametrize(("name", "rules"), [("speed", {}), ("spit", {"max_rounds": 3})])
def test_seven_steps_give_the_first_level_a_chance_against_the_last(name, rules):
    contest = Contest(name, ("level8", "level1"), rules | {"handicap": -7})
    wins = sum(contest.play(seed)[0].outcomes[1] == "win" for seed in range(30))
    assert 7 <= wins <= 23
