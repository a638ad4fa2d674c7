"""Spit. Phases: deal, spit, play, take (if a pile is raced for or chosen), then deal or over."""

from collections.abc import Sequence
from typing import TypeVar

from ._cards import Card
from ._errors import IllegalAction
from ._events import Action, Deal, Event, Flip, Move, Play, Spit, Take
from ._game import check_index
from ._options import SpitRules
from ._race import RaceGame, checked_decks, fewer, first_deal
from ._shuffle import Shuffler
from ._spit_view import Side, SpitRound, SpitView, spit_actions

T = TypeVar("T")

LAYOUTS = {"classic": (1, 2, 3, 4, 5), "four": (1, 2, 3, 4), "centre": (1, 1, 11, 1, 1)}


class SpitGame(RaceGame[SpitView]):
    """A match of Spit."""

    name = "spit"
    rules: SpitRules
    results: tuple[SpitRound, ...]

    def __init__(
        self, rules: SpitRules | None = None, *, seats: int = 2, seed: int | str | None = None
    ) -> None:
        self.rules = rules or SpitRules()
        super().__init__(self.rules, seats, seed)
        stocks = len(LAYOUTS[self.rules.layout])
        self._sides = [Side(((),) * stocks, (0,) * stocks, 0)] * 2
        # The hidden cards. Each list is used from its end.
        self._down: list[list[list[Card]]] = [[], []]
        self._spit: list[list[Card]] = [[], []]
        self._taken: list[list[Card]] = [[], []]
        self._lone_spitter: int | None = None
        self._leader: int | None = None

    @property
    def cards(self) -> tuple[int, int]:
        return len(self._owned(0)), len(self._owned(1))

    def view(self, seat: int | None) -> SpitView:
        if seat not in (0, 1, None):
            raise self._no_such_seat(seat)
        return SpitView(
            seat,
            self.rules,
            self.phase,
            self.round,
            self.winners,
            (self._sides[0], self._sides[1]),
            self._tops,
            self._sizes,
            self._lone_spitter is not None,
            self._leader,
        )

    def _actions(self, seat: int) -> tuple[Action, ...]:
        side = self._sides[seat]
        return spit_actions(self.rules, self.phase, seat, side, self._tops, self._leader)

    def _owned(self, seat: int) -> list[Card]:
        piles = (*self._sides[seat].up, *self._down[seat], self._spit[seat], self._taken[seat])
        return [card for pile in piles for card in pile]

    def _due(self, shuffler: Shuffler) -> Event:
        if self.phase != "deal":
            return self._due_spit()
        if not self.round:
            return first_deal(shuffler)
        return Deal(decks=tuple(tuple(shuffler.shuffle(sorted(self._owned(s)))) for s in (0, 1)))

    def _deal(self, deal: Deal) -> None:
        decks = checked_decks(deal, [self._owned(0), self._owned(1)] if self.round else None)
        for seat, deck in enumerate(decks):
            self._lay_out(seat, deck)
        spitters = [seat for seat in (0, 1) if self._spit[seat]]
        self._lone_spitter = spitters[0] if len(spitters) == 1 else None
        self._taken = [[], []]
        self._leader = None
        self.round += 1
        self.phase = "spit"

    def _lay_out(self, seat: int, deck: Sequence[Card]) -> None:
        sizes = LAYOUTS[self.rules.layout]
        rest = list(reversed(deck))
        piles: list[list[Card]] = [[] for _ in sizes]
        for row in range(max(sizes)):
            for pile, size in zip(piles, sizes, strict=True):
                if row < size and rest:
                    pile.append(rest.pop())
        up = tuple((pile.pop(),) if pile else () for pile in piles)
        self._down[seat], self._spit[seat] = piles, rest
        self._sides[seat] = Side(up, tuple(map(len, piles)), len(rest))

    def _do_spit(self, spit: Spit) -> None:
        self._check_spit(spit)
        self.phase = "play"
        if not any(self._spit):
            self._end_play()
        for seat, cards in enumerate(self._spit):
            if cards:
                self._put(cards.pop(), seat)
                side = self._sides[seat]
                self._sides[seat] = Side(side.up, side.down, len(cards))

    def _play(self, play: Play) -> None:
        seat = play.seat
        stock = self._stock_of(seat, play.card)
        self._check_fit(play)
        self._put(play.card, play.pile)
        side = self._set_up(seat, stock, self._sides[seat].up[stock][:-1])
        if not (any(side.up) or any(side.down)):
            self._end_play()

    def _move(self, move: Move) -> None:
        seat, to = move.seat, move.stock
        stock = self._stock_of(seat, move.card)
        side = self._sides[seat]
        check_index("stock pile", to, len(side.up))
        if move not in self._legal[seat]:
            if side.up[to] or side.down[to]:
                raise IllegalAction("space_taken", f"{move.card} can't go onto stock pile {to}")
            raise IllegalAction("uncovers_nothing", f"moving {move.card} would uncover no card")
        self._set_up(seat, to, side.up[to] + side.up[stock])
        self._set_up(seat, stock, ())

    def _flip(self, flip: Flip) -> None:
        check_index("seat", flip.seat, 2)
        check_index("stock pile", flip.stock, len(self._sides[0].up))
        if flip not in self._legal[flip.seat]:
            raise IllegalAction("nothing_to_flip", f"stock pile {flip.stock} has no card to turn")
        self._set_up(flip.seat, flip.stock, (), turn=True)

    def _stock_of(self, seat: int, card: Card) -> int:
        check_index("seat", seat, 2)
        for stock, cards in enumerate(self._sides[seat].up):
            if cards and cards[-1] == card:
                return stock
        raise IllegalAction("not_your_card", f"{card!r:.12} tops none of seat {seat}'s stock piles")

    def _set_up(self, seat: int, stock: int, cards: tuple[Card, ...], turn: bool = False) -> Side:
        """Make `cards` a stock pile's face-up cards, turning the next one up if that is due."""
        side, hidden = self._sides[seat], self._down[seat][stock]
        down = side.down
        if hidden and not cards and (turn or self.rules.auto_flip):
            cards = (hidden.pop(),)
            down = _with(down, stock, len(hidden))
        side = self._sides[seat] = Side(_with(side.up, stock, cards), down, side.spit)
        return side

    def _end_play(self) -> None:
        ahead = fewer((self._sides[0].stock, self._sides[1].stock))
        self._leader = leader = ahead[0] if len(ahead) == 1 else None
        pile = self._lone_spitter
        if pile is not None:
            getter = pile if leader is None else 1 - leader
            self._end_round(None, (None, pile) if getter else (pile, None))
        elif self.rules.round_end == "choose" and leader is None:
            self._end_round(None, (0, 1))
        else:
            self.phase = "take"

    def _take(self, take: Take) -> None:
        check_index("seat", take.seat, 2)
        check_index("centre pile", take.pile, 2)
        if take not in self._legal[take.seat]:
            raise IllegalAction("not_leader", f"only the leader, seat {self._leader}, may choose")
        self._end_round(take.seat, (0, 1) if take.pile == take.seat else (1, 0))

    def _end_round(self, taker: int | None, piles: tuple[int | None, int | None]) -> None:
        self._taken = [[] if pile is None else self._centre[pile] for pile in piles]
        self._clear_centre()
        owned, taken = self.cards, (len(self._taken[0]), len(self._taken[1]))
        self.results += (SpitRound(self._leader, taker, piles, taken, owned),)
        if 0 in owned or self.round == self.rules.max_rounds:
            self._finish(fewer(owned))
        else:
            self.phase = "deal"

    _handlers = {  # noqa: RUF012
        Deal: (("deal",), _deal),
        Spit: (("spit", "play"), _do_spit),
        Play: (("play",), _play),
        Move: (("play",), _move),
        Flip: (("play",), _flip),
        Take: (("take",), _take),
    }


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
