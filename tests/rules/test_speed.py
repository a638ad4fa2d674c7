"""Speed's rules by example. A seat's cards are its hand, draw pile and side pile, as ranks."""

from spitsplit import DECK, Deal, Move, Play, Reshuffle, Spit, new_game
from tests.support.matches import cards, refuses

DRAW = "?" * 15


def started(first, second, **rules):
    deck, game = cards(first + second), new_game("speed", **rules)
    game.apply(Deal(decks=(deck[:26], deck[26:])))
    game.apply(Spit("start"))
    return game


def centre_after_side_piles_run_out(game):
    seen = list(game.view(None).tops)
    while any(game.view(None).side):
        game.apply(Spit("agreed"))
        seen += game.view(None).tops
    game.apply(Spit("agreed"))
    return tuple(dict.fromkeys(seen))


def test_the_deal_is_five_in_hand_fifteen_to_draw_and_six_aside():
    game = new_game("speed")
    game.apply(Deal(decks=(DECK[:26], DECK[26:])))
    view = game.view(1)
    assert (view.hand, view.draw, view.side) == (DECK[26:31], (15, 15), (6, 6))
    assert (game.cards, game.view(None).hand) == ((20, 20), ())
    game.apply(Spit("start"))
    assert game.view(0).tops == (DECK[20], DECK[46])


def test_the_hand_refills_at_once_in_the_same_slot():
    game = started(f"KK6KK Q{DRAW[1:]} 5?????", f"22224 {DRAW} 9?????")
    refuses(game, Play(0, "QC", 0), "not_your_card")
    refuses(game, Play(0, "4C", 0), "not_your_card")
    refuses(game, Play(0, "6C", 1), "does_not_fit")
    refuses(game, Move(0, "6C", 1), "not_allowed")
    game.apply(Play(0, "6C", 0))
    assert (game.view(0).hand, game.cards) == (("KC", "KD", "QC", "KH", "KS"), (19, 20))


def test_the_first_empty_hand_wins():
    run = "23456789TJQKA2345678"
    game = started(f"{run} A?????", "?" * 26)
    for card in cards(f"{run} A"):
        if game.cards[0] == 1:
            assert game.view(0).hand.count(None) == 4
            refuses(game, Play(0, None, 0), "not_your_card")
        if not game.finished:
            game.apply(Play(0, card, 0))
    assert (game.winners, game.cards) == ((0,), (0, 20))


def test_empty_side_piles_are_refilled_alternately_from_the_centre():
    game = started(f"6KKKK {DRAW} 5?????", "?" * 26)
    first_spit = game.view(None).tops[0]
    game.apply(Play(0, "6C", 0))
    centre = (first_spit, *centre_after_side_piles_run_out(game))
    assert (game.phase, game.active_seats) == ("reshuffle", ())
    refuses(game, Spit("blocked"), "wrong_phase")
    refuses(game, Reshuffle(centre[1:]), "wrong_cards")
    game.apply(Reshuffle(centre))
    assert (game.view(0).tops, game.view(0).sizes, game.view(0).side) == (
        centre[:2],
        (1, 1),
        (6, 5),
    )
    refuses(game, Reshuffle(centre), "wrong_phase")
    game.apply(Spit("agreed"))
    assert game.view(0).tops == centre[2:4]

    centre_after_side_piles_run_out(game)
    assert (game.finished, game.winners, game.cards) == (True, (0,), (19, 20))


def test_a_second_reshuffle_needs_a_play_since_the_first_or_it_is_a_draw():
    def reshuffled():
        game = started(f"6KKKK {DRAW} 5?????", "?" * 26)
        game.apply(Reshuffle(centre_after_side_piles_run_out(game)))
        return game

    stuck, played = reshuffled(), reshuffled()
    played.apply(Play(0, "6C", 0))
    for game in (stuck, played):
        centre_after_side_piles_run_out(game)
    assert (stuck.winners, played.phase) == ((0, 1), "reshuffle")
