"""What Spit and Speed share: two seats, no turns, two centre piles and the spit."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar, get_args

from ._cards import DECK, FITTING, Card
from ._errors import IllegalAction
from ._events import Action, Deal, Event, Play, Spit, SpitReason
from ._game import Game, check_cards, check_index
from ._options import SpeedRules, SpitRules
from ._shuffle import Shuffler

V = TypeVar("V")
Tops = tuple[Card | None, Card | None]

_REASONS = get_args(SpitReason)
_ACTIVE = (((), (1,)), ((0,), (0, 1)))


class RaceGame(Game[V]):
    """Keeps the centre piles, and each seat's legal actions up to date."""

    _seat_counts = range(2, 3)

    def __init__(self, rules: SpitRules | SpeedRules, seats: int, seed: int | str | None) -> None:
        super().__init__(seats, seed)
        self._fitting = FITTING[rules.wrap, rules.same_rank]
        self._legal: tuple[tuple[Action, ...], tuple[Action, ...]] = ((), ())
        self._clear_centre()

    @property
    @abstractmethod
    def cards(self) -> tuple[int, int]:
        """How many cards each seat has still to get rid of."""

    @abstractmethod
    def _actions(self, seat: int) -> tuple[Action, ...]: ...

    def legal_actions(self, seat: int) -> tuple[Action, ...]:
        if seat not in (0, 1):
            raise self._no_such_seat(seat)
        return self._legal[seat]

    @property
    def active_seats(self) -> tuple[int, ...]:
        first, second = self._legal
        return _ACTIVE[bool(first)][bool(second)]

    def apply(self, event: Event) -> None:
        Game.apply(self, event)
        self._legal = (self._actions(0), self._actions(1))

    def _clear_centre(self) -> None:
        self._centre: tuple[list[Card], list[Card]] = ([], [])
        self._tops: Tops = (None, None)
        self._sizes = (0, 0)

    def _put(self, card: Card, pile: int) -> None:
        left, right = self._centre
        (right if pile else left).append(card)
        self._tops = (self._tops[0], card) if pile else (card, self._tops[1])
        self._sizes = (len(left), len(right))

    def _check_fit(self, play: Play) -> None:
        check_index("centre pile", play.pile, 2)
        top = self._tops[play.pile]
        if play.card not in self._fitting[top]:
            there = f"{top} on pile {play.pile}" if top else f"pile {play.pile}, which is empty"
            raise IllegalAction("does_not_fit", f"{play.card} does not fit {there}")

    def _check_spit(self, spit: Spit) -> None:
        if spit.reason not in _REASONS:
            raise IllegalAction("wrong_reason", f"{spit.reason!r:.20} is no reason for a spit")
        if (spit.reason == "start") != (self.phase == "spit"):
            why = "the first spit of a round, and only that, has the reason 'start'"
            raise IllegalAction("wrong_reason", why)
        if spit.reason == "blocked" and self.active_seats:
            why = f"play is not blocked: seat {self.active_seats[0]} has a move"
            raise IllegalAction("wrong_reason", why)

    def _due_spit(self) -> Spit:
        return Spit("start" if self.phase == "spit" else "blocked")


def first_deal(shuffler: Shuffler) -> Deal:
    """Half of a shuffled deck for each seat."""
    deck = shuffler.shuffle(sorted(DECK))
    return Deal(decks=(tuple(deck[:26]), tuple(deck[26:])))


def checked_decks(
    deal: Deal, owned: Sequence[Sequence[Card]] | None = None
) -> tuple[tuple[Card, ...], ...]:
    """The decks of `deal`, which must be the cards `owned`, or at first any halves of the deck."""
    decks = deal.decks
    if decks is None or len(decks) != 2:
        raise IllegalAction("wrong_cards", "a deal needs `decks`, one for each of the two seats")
    if owned is None:
        check_cards("the deal", [*decks[0], *decks[1]], DECK)
        if len(decks[0]) != len(decks[1]):
            raise IllegalAction("wrong_cards", "the first deal must give each seat 26 cards")
    else:
        for seat in (0, 1):
            check_cards(f"seat {seat}'s deck", decks[seat], owned[seat])
    return decks


def fewer(counts: tuple[int, int]) -> tuple[int, ...]:
    """The seat with the lower count, or both if they are level."""
    return tuple(seat for seat in (0, 1) if counts[seat] == min(counts))
