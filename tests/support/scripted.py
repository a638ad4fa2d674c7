"""Matches with chosen cards and chosen times, for tests of the Split bots and of the review."""

from spitsplit import DECK, Deal, new_game
from spitsplit.bots import make_bot
from spitsplit.records import Entry, Note, Player, Record


def deck_from(ranks, deck=None):
    """Cards of the given ranks ("A 7 T"), taken out of `deck`, which keeps the rest."""
    deck = list(DECK) if deck is None else deck
    cards = []
    for rank in ranks.split():
        cards.append(next(card for card in deck if card[0] == rank))
        deck.remove(cards[-1])
    return cards


def split_deal(mine, theirs, top, pile=""):
    """A two-player deal that seat 0 starts."""
    rest = list(DECK)
    return Deal(cards=(*deck_from(f"{mine} {theirs} {top} {pile}", rest), *rest), first=0)


def split_game(mine, top, pile="", theirs="2 2 2 8 8 8", **rules):
    game = new_game("split", **rules)
    game.apply(split_deal(mine, theirs, top, pile))
    return game


def speed_deal(hands, spits, draws=("", "")):
    """Each seat's hand, the first cards of its side pile, and the first of its draw pile."""
    rest = list(DECK)
    parts = [
        [deck_from(text, rest) for text in own] for own in zip(hands, draws, spits, strict=True)
    ]
    for _, draw, side in parts:
        for cards, size in ((draw, 15), (side, 6)):
            cards += [rest.pop() for _ in range(size - len(cards))]
    return Deal(decks=tuple((*hand, *draw, *side) for hand, draw, side in parts))


def record_of(game, *timed, seats=2, **rules):
    """A record of (t, event) pairs, in which a dict is a note."""
    entries = [Entry(t, Note(what) if isinstance(what, dict) else what) for t, what in timed]
    players = tuple(map(Player, ("Ada", "Bo", "Cy", "Di", "Ed")[:seats]))
    return Record(game, new_game(game, seats=seats, **rules).rules, players, entries)


def split_turns(bots, seed, **rules):
    """Each decision of a match between `bots`, as (game, view, action) before it is made."""
    game = new_game("split", seats=len(bots), seed=seed, **rules)
    players = [make_bot(name, "split", f"{seed}:{seat}") for seat, name in enumerate(bots)]
    game.advance()
    while not game.finished:
        view = game.view(game.active_seats[0])
        action = players[view.seat].choose(view)
        yield game, view, action
        game.apply(action)
        game.advance()
