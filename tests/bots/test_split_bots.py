"""The Split bots: `greedy` to the letter, and the expert's judgement."""

import hashlib
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from msgspec import structs

from spitsplit import (
    Discard,
    Draw,
    SplitRules,
    Turn,
    card_value,
    new_game,
    split_points,
    split_totals,
)
from spitsplit.arena.contest import Contest
from spitsplit.arena.series import run_series
from spitsplit.bots import bot_names, make_bot
from spitsplit.bots._split import action_values, warm_up
from spitsplit.solver import tables
from spitsplit.solver.judge import unseen_counts
from spitsplit.solver.rivals import rivals_of, unwanted_values
from tests.support.scripted import split_game, split_turns


def turn(bot, game):
    """Play one turn, and return where the bot drew from and the rank that it gave up."""
    player = make_bot(bot, "split", 0)
    game.apply(draw := player.choose(game.view(0)))
    game.apply(discard := player.choose(game.view(0)))
    return draw.source, discard.card[0]


def greedy_as_written(view):
    """The definition of `greedy`, word for word, with exact fractions."""

    def rank(hand):
        a, b = split_totals(hand)
        return a == b and a % 2 == 1, split_points(a, b, view.rules.style), a % 2 + b % 2

    card = view.drawn or view.discards[-1]
    ranks = {old: rank([card if c == old else c for c in view.hand]) for old in view.hand}
    raised = max(ranks.values()) > rank(view.hand)
    if view.phase == "draw":
        return Draw(view.seat, "discard" if raised else "pile")
    equal = [old for old in view.hand if ranks[old] == max(ranks.values())]
    return Discard(view.seat, min(equal, key=card_value) if raised else card)


@pytest.mark.parametrize("style", ["standard", "original"])
def test_greedy_is_exactly_the_yardstick(style):
    for seed in range(12):
        for _, view, action in split_turns(["greedy"] * 3, seed, style=style):
            assert action == greedy_as_written(view)


@pytest.mark.parametrize(
    ("name", "digest"),
    [("random", "e26d8db87be62379"), ("easy", "e4ffd79c0be88122"), ("greedy", "4cf64ff0ad9625e4")],
)
def test_the_simple_bots_play_as_they_always_have(name, digest):
    moves = [
        (action.seat, action.source if isinstance(action, Draw) else action.card)
        for style, seats in (("standard", 2), ("original", 4))
        for seed in range(5)
        for *_, action in split_turns([name] * seats, seed, style=style, target=100)
    ]
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:16] == digest


def test_random_takes_each_action_evenly():
    game = split_game("A 2 3 4 5 6", "9")
    game.apply(Draw(0, "pile"))
    bot, view = make_bot("random", "split", 1), game.view(0)
    counts = Counter(bot.choose(view) for _ in range(7000))
    assert set(counts) == set(view.legal_actions())
    assert all(880 < count < 1120 for count in counts.values())


@pytest.mark.parametrize(("style", "seats"), [("standard", 2), ("standard", 5), ("original", 3)])
def test_every_bot_plays_legally_and_repeats_with_its_seed(style, seats):
    for name in bot_names("split"):
        bots = [name, *["greedy"] * (seats - 1)]
        first, again = ([a for *_, a in split_turns(bots, 4, style=style, target=80)] for _ in "12")
        assert first == again


def test_the_ladder_is_in_order_of_strength():
    def wins(bot):
        return run_series(Contest("split", (bot, "greedy")), 120, 1)[0].wins

    assert bot_names("split") == ("random", "easy", "greedy", "middle", "expert")
    assert wins("random") + 0.1 < wins("easy") < 0.45 < wins("middle")
    assert wins("expert") > 0.68


def test_the_expert_takes_a_good_split():
    assert turn("expert", split_game("Q J 4 T 9 3", "8", theirs="2 2 2 5 5 5")) == ("discard", "3")


def test_the_expert_passes_a_tiny_split_unless_it_wins_the_match():
    game = split_game("K A 2 K A 9", "2", theirs="3 3 3 8 8 8")
    game.apply(Draw(0, "discard"))
    # By now the rival's cards are probably worth far more than these 6 points.
    view = structs.replace(game.view(0), turns=(Turn(0, None, "QS"), Turn(1, None, "QH")) * 3)
    expert = make_bot("expert", "split")
    assert expert.choose(view).card[0] != "9"
    nearly_there = structs.replace(view, scores=(Fraction(196), Fraction(90)))
    assert expert.choose(nearly_there).card[0] == "9"


def test_the_expert_ends_a_round_when_ahead_and_plays_on_for_more_when_behind():
    def splits(view, *scores):
        view = structs.replace(view, scores=scores if view.seat == 0 else scores[::-1])
        given = make_bot("expert", "split").choose(view).card
        a, b = split_totals([view.drawn if card == given else card for card in view.hand])
        return a == b and a % 2 == 1

    turns = (turn for seed in range(12) for turn in split_turns(["greedy"] * 2, seed))
    chances = [view for _, view, _ in turns if view.drawn and splits(view, 190, 150)]
    assert len(chances) > 40
    passed_when_level = sum(not splits(view, 0, 0) for view in chances)
    passed_when_behind = sum(not splits(view, 160, 185) for view in chances)
    assert passed_when_behind > passed_when_level + 5


def test_a_decided_match_is_still_played_for_points():
    for scores in ((0, 990), (900, 0)):
        view = split_game("Q J 4 T 9 3", "8", theirs="2 2 2 5 5 5").view(0)
        view = structs.replace(view, rules=SplitRules(target=1000), scores=scores)
        worth = action_values(view)
        assert 5 < worth[Draw(0, "discard")] - worth[Draw(0, "pile")] < 54


@pytest.mark.parametrize(("style", "seats"), [("standard", 2), ("standard", 5), ("original", 3)])
@pytest.mark.parametrize("target", [10, 150])
def test_no_action_costs_more_than_a_round_can(style, seats, target):
    for seed in range(3):
        for _, view, _ in split_turns(["easy"] * seats, seed, style=style, target=target):
            worth = action_values(view).values()
            assert 0 <= max(worth) - min(worth) < 2 * 70


def test_each_rival_is_judged_by_its_own_turns():
    game = new_game("split", seats=3, seed=0)
    game.advance()
    turns = (Turn(1, "QS", "2S"), Turn(2, "KS", "3S"), Turn(0, None, "4S"), Turn(1, None, "5S"))
    view = structs.replace(game.view(2), turn=2, first=1, turns=turns)
    next_player, took_a_queen = rivals_of(view)
    assert (next_player.stage, took_a_queen.stage) == (1, 2)
    assert took_a_queen.split > next_player.split
    assert unwanted_values(view) == {3, 4}


def test_on_its_last_turn_the_expert_takes_the_most_points():
    last_turns = 0
    for seed in range(6):
        for _, view, action in split_turns(["expert"] * 3, seed, style="original"):
            if view.splitter is not None and view.drawn:

                def points(given, view=view):
                    hand = [view.drawn if card == given else card for card in view.hand]
                    return split_points(*split_totals(hand), "original")

                assert points(action.card) == max(map(points, (*view.hand, view.drawn)))
                last_turns += 1
    assert last_turns > 20


def test_the_expert_counts_what_it_has_seen_and_nothing_else():
    game = split_game("A 3 5 7 9 J", "Q", pile="4 6")
    game.apply(Draw(0, "pile"))
    game.apply(Discard(0, game.view(0).drawn))
    game.apply(Draw(1, "discard"))
    game.apply(Discard(1, game.view(1).hand[0]))
    #                                   K  A  2  3  4  5  6  7  8  9  T  J  Q
    assert unseen_counts(game.view(0)) == [4, 3, 3, 3, 3, 3, 4, 3, 4, 3, 4, 3, 3]
    assert unwanted_values(game.view(0)) == {2}


def test_the_expert_judges_alike_whatever_is_hidden():
    one = split_game("A 3 5 7 9 J", "Q", pile="4", theirs="2 2 2 8 8 8")
    other = split_game("A 3 5 7 9 J", "Q", pile="K", theirs="T T T 6 6 6")
    worth = action_values(one.view(0))
    assert worth == action_values(other.view(0))
    assert set(worth) == set(one.legal_actions(0))


def test_tables_are_solved_once_and_never_by_a_decision_after_warming_up(monkeypatch):
    solved, solve = [], tables._solve
    monkeypatch.setattr(tables, "_solved", {})
    monkeypatch.setattr(tables, "_solve", lambda *key: solved.append(key) or solve(*key))
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(warm_up, [new_game("split").view(0)] * 4))
    assert len(solved) == 1
    assert list(split_turns(["expert", "middle"], 0, target=100))
    assert len(solved) == 1


def test_numpy_is_loaded_only_for_the_expert():
    code = """if True:
        import sys, spitsplit.review.answers
        from tests.support.scripted import split_turns
        list(split_turns(["greedy", "easy"], 0))
        sys.exit("numpy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
