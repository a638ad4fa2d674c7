"""A hint is the expert's move, its reason is true, and the page has a sentence for it."""

import json
import random
import re
from importlib.resources import files

import pytest

from spitsplit import DECK, Draw, Play, Spit, fits, new_game, split_totals
from spitsplit.bots import make_bot
from spitsplit.review.answers import hint_for
from spitsplit.review.reactions import face_up
from tests.support.scripted import speed_deal, split_game, split_turns

TEXTS = {
    key: text
    for file in (files("spitsplit") / "web" / "texts").iterdir()
    if file.name.startswith("en.")
    for key, text in json.loads(file.read_bytes()).items()
}


def worded(view):
    hint = hint_for(view)
    assert set(re.findall(r"\{(\w+)\}", str(TEXTS[f"hint.{hint.reason}"]))) <= set(hint.params)
    return hint


def test_a_run_is_pointed_out():
    game = new_game("speed")
    game.apply(speed_deal(("3 5 6 7 K", "A A A K K"), ("4", "T")))
    game.apply(Spit("start"))
    hint = worded(game.view(0))
    assert (hint.action.card[0], hint.reason) == ("5", "run")
    assert (hint.params["next"][0], hint.params["count"]) == ("6", 2)
    assert (worded(game.view(1)).action, worded(game.view(1)).reason) == (None, "nothing_fits")


@pytest.mark.parametrize(
    ("name", "rules", "expected"),
    [
        ("spit", {}, {"only_move", "run", "block", "even", "dig", "space", "smaller_pile"}),
        ("spit", {"round_end": "choose"}, {"no_gift", "twin"}),
        ("spit", {"stacking": True, "auto_flip": False, "same_rank": True}, {"stack", "flip"}),
        ("speed", {"wrap": False}, {"only_move", "run", "twin"}),
    ],
)
def test_race_hints_are_the_experts_and_true(name, rules, expected):
    reasons = set()
    for seed in range(6):
        game = new_game(name, seed=seed, **rules)
        chance = random.Random(seed)
        game.advance()
        while not game.finished and game.round < 4:
            view = game.view(chance.choice(game.active_seats))
            hint = worded(view)
            reasons.add(hint.reason)
            if isinstance(hint.action, Play):
                assert hint.action == make_bot("expert", name).choose(view)
                check_play(view, hint)
            game.apply(hint.action)
            game.advance()
    assert reasons >= expected


def check_play(view, hint):
    def follow(top, seat):
        options = {"wrap": view.rules.wrap, "same_rank": view.rules.same_rank}
        return [card for card in face_up(view, seat) if fits(card, top, **options)]

    card, rival = hint.action.card, 1 - view.seat
    if hint.reason == "only_move":
        assert view.legal_actions() == (hint.action,)
    if hint.reason == "run":
        assert hint.params["next"] in follow(card, view.seat)
    if hint.reason == "block":
        assert follow(hint.params["top"], rival)
    if hint.reason in ("block", "no_gift"):
        assert not follow(card, rival)
    if hint.reason == "even":
        assert (view.rules.round_end, view.one_pile) == ("slap", False)
        assert view.sizes[hint.action.pile] == min(view.sizes) < max(view.sizes)
    if hint.reason == "dig":
        side = view.sides[view.seat]
        assert side.down[[up[-1:] for up in side.up].index((card,))]


@pytest.mark.parametrize("style", ["standard", "original"])
def test_split_hints_are_the_experts_and_true(style):
    reasons = set()
    for seed in range(5):
        for _, view, action in split_turns(["expert"] * 2, seed, style=style):
            hint = worded(view)
            assert hint.action == action
            reasons.add(hint.reason)
            if view.drawn:
                check_discard(view, hint)
    assert reasons >= {"take", "take_split", "draw_no_use", "split", "most_points", "keep"}


def check_discard(view, hint):
    def splits(hand):
        a, b = split_totals(hand)
        return a == b and a % 2 == 1

    hand = [view.drawn if card == hint.action.card else card for card in view.hand]
    assert split_totals(hand) == (hint.params["a"], hint.params["b"])
    if hint.reason != "last_turn":
        assert splits(hand) == hint.reason.startswith("split")
    if not any(turn.taken for turn in view.turns):
        unseen = set(DECK) - {*view.hand, view.drawn, *view.discards}
        outs = [c for c in unseen if any(splits([*hand[:i], c, *hand[i + 1 :]]) for i in range(6))]
        assert hint.params["count"] == len(outs)


def test_there_is_no_split_hint_out_of_turn():
    game = split_game("A 3 5 7 9 J", "Q")
    game.apply(Draw(0, "pile"))
    assert (worded(game.view(1)).action, worded(game.view(1)).reason) == (None, "not_your_turn")


def test_a_card_to_give_up_has_a_place_whenever_its_rank_lies_in_two():
    placed = 0
    for _, view, _ in split_turns(("random", "random"), seed=3, target=60):
        hint = hint_for(view)
        param = "card" if view.phase == "discard" else "give"
        card, drawn = hint.params[param], view.drawn or view.discards[-1]
        groups = {"first": view.hand[:3], "second": view.hand[3:], "drawn": [drawn]}
        with_rank = [place for place, cards in groups.items() if card[0] in {c[0] for c in cards}]
        if len(with_rank) > 1:
            assert card in groups[hint.places[param]]
            placed += 1
        else:
            assert hint.places == {}
    assert placed > 5


def test_twins_in_spit_are_told_apart():
    twins = 0
    for seed in range(40):
        game = new_game("spit", seed=seed)
        game.advance()
        hint = hint_for(game.view(0))
        if "card" in hint.params:
            alike = [card for card in face_up(game.view(0)) if card[0] == hint.params["card"][0]]
            assert hint.places == ({"card": "stock"} if len(alike) > 1 else {})
            twins += len(alike) > 1
    assert twins
