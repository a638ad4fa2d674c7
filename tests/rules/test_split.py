"""Split's rules and rulings by example. A deck is written as ranks, in dealing order."""

from fractions import Fraction

import pytest

from spitsplit import (
    DECK,
    Deal,
    Discard,
    Draw,
    Reshuffle,
    Resign,
    Turn,
    card_value,
    new_game,
    split_points,
)
from tests.support.matches import refuses, whole_deck

PLAIN = "Q83 A2T  KK2 345"  # Totals of 23 and 13, and of 2 and 12.


def dealt(ranks, first=0, **options):
    game = new_game("split", **options)
    game.apply(Deal(cards=whole_deck(ranks), first=first))
    return game


def pass_turn(game, source="discard"):
    (seat,) = game.active_seats
    game.apply(Draw(seat, source))
    game.apply(Discard(seat, game.view(seat).drawn))


def test_card_values():
    assert [card_value(rank + "S") for rank in "KA23456789TJQ"] == list(range(13))
    with pytest.raises(ValueError, match="not a card"):
        card_value("10S")


@pytest.mark.parametrize(
    ("a", "b", "standard", "original"),
    [
        (23, 13, Fraction(18, 5), 3),
        (15, 15, 30, 30),
        (14, 14, 0, 0),
        (0, 0, 0, 0),
        (17, 18, 35, 0),
        (12, 2, Fraction(7, 5), 0),
        (0, 7, 1, 0),
        (1, 3, 2, 2),
    ],
)
def test_scoring(a, b, standard, original):
    assert split_points(a, b) == split_points(b, a) == standard
    assert split_points(a, b, "original") == original


def test_the_deal_gives_six_cards_a_seat_and_turns_one_up():
    game = new_game("split", seats=3)
    refuses(game, Deal(cards=DECK[1:], first=0), "wrong_cards")
    refuses(game, Deal(cards=DECK), "wrong_cards")
    refuses(game, Deal(cards=DECK, first=3), "no_such_place")
    game.apply(Deal(cards=DECK, first=2))
    view = game.view(1)
    assert (view.hand, view.discards, view.pile, view.turn) == (DECK[6:12], (DECK[18],), 33, 2)
    game.apply(Draw(2, "pile"))
    assert [game.view(seat).drawn for seat in (2, 1, None)] == [DECK[19], None, None]
    game.apply(Discard(2, DECK[16]))
    assert game.view(2).hand == (*DECK[12:16], DECK[19], DECK[17])
    assert (game.view(0).turns, game.active_seats) == ((Turn(2, None, DECK[16]),), (0,))


def test_a_turn_is_a_draw_and_then_a_discard():
    game = dealt(f"{PLAIN} 7")
    refuses(game, Draw(1, "pile"), "not_your_turn")
    refuses(game, Draw(0, "sleeve"), "no_such_place")
    refuses(game, Discard(0, "QC"), "wrong_phase")
    refuses(game, Reshuffle(()), "wrong_phase")
    game.apply(Draw(0, "discard"))
    assert (game.view(1).drawn, game.view(1).discards) == ("7C", ())
    refuses(game, Draw(0, "pile"), "wrong_phase")
    refuses(game, Discard(0, "KC"), "not_your_card")
    refuses(game, Discard(1, "KC"), "not_your_turn")
    game.apply(Discard(0, "7C"))
    assert game.view(1).discards == ("7C",)


def test_all_discards_but_the_top_refill_an_empty_draw_pile():
    game = dealt(PLAIN)
    for _ in range(39):
        pass_turn(game, "pile")
    *under, top = game.view(None).discards
    refuses(game, Draw(1, "discard"), "wrong_phase")
    refuses(game, Reshuffle((*under, top)), "wrong_cards")
    game.apply(Reshuffle(tuple(under)))
    game.apply(Draw(1, "pile"))
    assert (game.view(1).drawn, game.view(1).discards) == (under[0], (top,))


def test_a_split_ends_a_standard_round_at_once_and_everyone_scores():
    game = dealt("456 45Q  Q83 A2T  6")
    game.apply(Draw(0, "discard"))
    game.apply(Discard(0, "QC"))
    (result,) = game.results
    assert (result.splitter, result.totals) == (0, ((15, 15), (23, 13)))
    assert game.scores == (30, Fraction(18, 5))


def test_a_dealt_split_counts_only_when_its_owners_turn_ends_and_even_totals_never():
    game = dealt("446 446  357 357")
    pass_turn(game)
    assert game.results == ()
    pass_turn(game)
    assert (game.results[0].splitter, game.scores) == (1, (0, 30))


def test_in_the_original_the_others_get_one_more_turn_and_further_splits_change_nothing():
    game = dealt("456 456  357 357  Q83 A2T", seats=3, style="original")
    for _ in range(3):
        assert game.results == ()
        pass_turn(game)
    assert (game.results[0].splitter, game.scores) == (0, (30, 30, 3))


@pytest.mark.parametrize("seats", [2, 5])
def test_a_round_ends_as_it_stands_after_fifty_turns_each(seats):
    game = dealt(f"{PLAIN} 444 555 666 777 888 999", seats=seats)
    for _ in range(50 * seats):
        pass_turn(game)
    assert (game.phase, game.results[0].splitter) == ("deal", None)


def test_the_originals_last_turns_go_past_the_limit():
    game = dealt("Q83 A2T  456 45J  6", style="original")
    for _ in range(99):
        pass_turn(game)
    game.apply(Draw(1, "discard"))
    game.apply(Discard(1, "JC"))
    assert game.active_seats == (0,)
    pass_turn(game)
    assert game.scores == (3, 30)


def test_the_start_is_drawn_by_lot_and_then_rotates():
    assert {new_game("split", seats=3, seed=n).advance()[0].first for n in range(30)} == {0, 1, 2}
    game = dealt(f"{PLAIN} 456 456", seats=3, first=2)
    pass_turn(game)
    refuses(game, Deal(cards=DECK, first=2), "not_your_turn")
    assert game.advance()[0].first == 0


@pytest.mark.parametrize(
    ("second", "target", "winners"),
    [
        ("Q83 A2T", 30, (0,)),
        ("Q83 A2T", 31, ()),
        ("Q9K Q8K", 10, (1,)),  # 21 and 20 score more than the split that ended the round.
        ("357 357", 30, (0, 1)),
    ],
)
def test_the_highest_score_wins_once_anyone_reaches_the_target(second, target, winners):
    game = dealt(f"456 456 {second}", target=target)
    pass_turn(game)
    assert (game.winners, game.finished) == (winners, bool(winners))


def test_scores_add_up_exactly():
    game = new_game("split", target=1000)
    for round_ in range(3):
        game.apply(Deal(cards=whole_deck("KKA 22K  456 456"), first=round_ % 2))
        while game.phase != "deal":
            pass_turn(game)
    assert game.scores == (5, 90)  # Three times 5/3.


def test_only_a_two_player_match_can_be_resigned():
    refuses(dealt(PLAIN, seats=3), Resign(0), "not_allowed")
    game = dealt(PLAIN)
    game.apply(Resign(1))
    assert game.winners == (0,)
