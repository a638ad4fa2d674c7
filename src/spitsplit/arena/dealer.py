"""Deals for Split that stay the same however the match is played.

A game's own shuffles come from one stream of random numbers, so a reshuffle in one match of a pair
would change every later deal in it.
"""

from collections.abc import Sequence
from typing import Any

from ..records import SeededShuffler
from ..rules import DECK, Card, Event, Game, next_dealer_event


class FixedDealer:
    """Takes each shuffle of one match from the seed, the round and its place in the round."""

    def __init__(self, seed: int) -> None:
        self._seed = str(seed)
        self._reshuffles = 0

    def advance(self, game: Game[Any]) -> list[Event]:
        """Make the deal or reshuffle that is due."""
        self._reshuffles = 0 if game.phase == "deal" else self._reshuffles + 1
        shuffler = _WholeDeckShuffler(self._seed, [str(game.round)], self._reshuffles)
        event = next_dealer_event(game, shuffler)
        game.apply(event)
        return [event]


class _WholeDeckShuffler(SeededShuffler):
    """Orders the whole deck, so the cards that two reshuffles share come in the same order."""

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        wanted = set(cards)
        return [card for card in super().shuffle(sorted(DECK)) if card in wanted]
