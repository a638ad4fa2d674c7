import random
import statistics
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spitsplit import Move, Play, Take, new_game
from spitsplit.bots import make_bot
from spitsplit.bots._predict import predict
from spitsplit.bots._spit_planner import _Search
from spitsplit.rules import is_idle
from tests.support.race_views import speed_view, spit_view

SPIT_RULES = st.fixed_dictionaries(
    {
        "layout": st.sampled_from(["classic", "four", "centre"]),
        "round_end": st.sampled_from(["slap", "choose"]),
        "max_rounds": st.just(2),
        **dict.fromkeys(["wrap", "same_rank", "stacking", "auto_flip"], st.booleans()),
        "free_spaces": st.booleans(),
    }
)
SPEED_RULES = st.fixed_dictionaries({"wrap": st.booleans(), "same_rank": st.booleans()})
RACES = st.tuples(st.just("spit"), SPIT_RULES) | st.tuples(st.just("speed"), SPEED_RULES)


@settings(max_examples=40)
@given(RACES, st.sampled_from(["level1", "level8", "random"]), st.integers(0, 10**6))
def test_bots_move_legally_and_foresee_their_moves_under_any_rules(race, name, seed):
    game, rng = new_game(race[0], seed=seed, **race[1]), random.Random(seed)
    bots = [make_bot("expert", race[0], seed), make_bot(name, race[0], seed)]
    game.advance()
    while not game.finished:
        seat = rng.choice(game.active_seats)
        view = game.view(seat)
        action = bots[seat].choose(view)
        assert not is_idle(view, action)
        assert 0 < bots[seat].reaction_ms(view, action) < 10_000
        game.apply(action)
        if isinstance(action, Play | Move) and game.phase == "play":
            foreseen, actual = predict(view, action), game.view(seat)
            assert (foreseen.tops, foreseen.sizes) == (actual.tops, actual.sizes)
            plays = {move for move in foreseen.legal_actions() if isinstance(move, Play)}
            assert plays <= set(actual.legal_actions())
        game.advance()


def test_random_picks_evenly_among_its_moves():
    view, bot = spit_view("4H 6H 9H", "KH", "5S TS"), make_bot("random", "spit", 1)
    counts = Counter(bot.choose(view) for _ in range(900))
    assert set(counts) == set(view.legal_actions())
    assert all(250 < count < 350 for count in counts.values())


def test_expert_and_random_differ_in_neither_timing_nor_slap():
    view = spit_view("4H 6H", "KH", "5S TS")
    expert, plain = make_bot("expert@600", "spit", 3), make_bot("random@600", "spit", 3)
    for action in view.legal_actions() * 5:
        assert expert.reaction_ms(view, action) == plain.reaction_ms(view, action)
    slap = spit_view("-", "KH", "5S TS", sizes=(12, 11), phase="take")
    assert {bot.choose(slap) for bot in (expert, plain) * 10} == {Take(0, 1)}


@pytest.mark.parametrize(
    ("view", "best"),
    [
        (spit_view("4H 6H 7H 8H", "KH", "5S JS"), Play(0, "6H", 0)),
        (speed_view("4H 6H 7H 8H KH", "5S JS"), Play(0, "6H", 0)),
        (spit_view("4H 6H", "3D 2D", "5S JS"), Play(0, "6H", 0)),
        (spit_view("4H TH", "QD KD", "5S JS"), Play(0, "TH", 1)),
        (spit_view("6H", "KD", "5S 7S", sizes=(9, 3)), Play(0, "6H", 1)),
    ],
    ids=["own run", "own run in Speed", "opens no run", "cuts a run off", "evens the piles"],
)
def test_the_experts_choice(view, best):
    assert make_bot("expert", "spit").choose(view) == best


def test_the_expert_fills_a_space_first_unless_the_opponent_could_take_the_pile():
    expert = make_bot("expert", "spit")
    assert isinstance(expert.choose(spit_view("6H QH -", "2D", "5S 9S")), Move)
    assert expert.choose(spit_view("6H QH -", "4D 3D", "5S 9S")) == Play(0, "6H", 0)


@pytest.mark.parametrize(("gone", "stranded"), [("3C 3D", "4H"), ("7C 7D", "6H")])
def test_the_expert_sheds_a_card_whose_neighbours_it_saw_go_in_this_round(gone, stranded):
    earlier, view = spit_view("2S 8S", "KH", gone), spit_view("4H 6H", "KH", "5S JS")
    expert = make_bot("expert", "spit")
    expert.choose(earlier)
    assert expert.choose(view).card == stranded
    next_round = replace(view, round=2)
    assert expert.choose(next_round) == make_bot("expert", "spit").choose(next_round)


def test_the_experts_search_stays_small_when_every_card_fits_another(monkeypatch):
    view = spit_view("5H 6H 7H 8H 6C", "5D 6D 7D 8D 7C", "6S 7S", same_rank=True)
    race, calls = _Search._race, []
    monkeypatch.setattr(_Search, "_race", lambda *args: calls.append(1) or race(*args))
    assert make_bot("expert", "spit").choose(view) in view.legal_actions()
    assert 0 < len(calls) < 3000


def reaction(name, seed, *views):
    bot = make_bot(name, "spit", seed)
    for view in views:
        action = bot.choose(view)
    return bot.reaction_ms(views[-1], action)


def test_a_level_runs_a_planned_chain_faster_than_a_card_just_turned_up():
    after = spit_view("7H QH", "KH", "6H 2S")
    planned, fresh = spit_view("6H 7H", "KH", "5S 2S"), spit_view("6H QH", "KH", "5S 2S")
    quick, slow = (
        statistics.median(reaction("level5", seed, before, after) for seed in range(200))
        for before in (planned, fresh)
    )
    assert quick < 0.7 * slow


def test_a_level_sometimes_overlooks_a_play():
    view = spit_view("6H", "KH", "5S 2S")
    times = [reaction("level4", seed, view) for seed in range(500)]
    long_waits = sum(time > 2.5 * statistics.median(times) for time in times)
    assert 20 < long_waits < 80


def test_a_level_judges_the_piles_by_eye():
    def errors(name, sizes):
        view = spit_view("-", "KH", "5S TS", sizes=sizes, phase="take")
        bot = make_bot(name, "spit", 1)
        return sum(bot.choose(view) == Take(0, 1) for _ in range(300))

    assert errors("level1", (12, 15)) > errors("level8", (12, 15)) > errors("level8", (5, 22)) == 0
