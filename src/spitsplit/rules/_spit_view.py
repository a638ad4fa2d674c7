"""What a seat sees of Spit, and the moves that follow from it.

Whether a move is legal depends on nothing hidden, so the game and its views share `spit_actions`.
"""

from msgspec import Struct

from ._cards import FITTING, Card
from ._events import PLAYS, Action, Flip, Move, Take
from ._options import SpitRules
from ._race import Tops


class Side(Struct, frozen=True, gc=False):
    """One seat's cards as both players see them."""

    up: tuple[tuple[Card, ...], ...]
    """Each stock pile's face-up cards, top last. More than one only with `stacking`."""
    down: tuple[int, ...]
    """How many cards lie face down in each stock pile."""
    spit: int
    """How many spit cards are left."""

    @property
    def stock(self) -> int:
        """How many stock cards are left, face up or down."""
        return sum(self.down) + sum(map(len, self.up))


class SpitRound(Struct, frozen=True, gc=False):
    """How a round ended. By seat: the pile it got, that pile's size, and the cards it then owned."""

    leader: int | None
    taker: int | None
    piles: tuple[int | None, int | None]
    taken: tuple[int, int]
    owned: tuple[int, int]


class SpitView(Struct, frozen=True, gc=False, tag_field="game", tag="spit"):
    """Spit from one seat. `tops` and `sizes` are the centre piles' top cards and sizes."""

    seat: int | None
    rules: SpitRules
    phase: str
    round: int
    winners: tuple[int, ...]
    sides: tuple[Side, Side]
    tops: Tops
    sizes: tuple[int, int]
    one_pile: bool
    leader: int | None

    def legal_actions(self) -> tuple[Action, ...]:
        """Everything that this seat may do now."""
        if self.seat is None:
            return ()
        side = self.sides[self.seat]
        return spit_actions(self.rules, self.phase, self.seat, side, self.tops, self.leader)


def spit_actions(
    rules: SpitRules, phase: str, seat: int, side: Side, tops: Tops, leader: int | None
) -> tuple[Action, ...]:
    """The legal actions of `seat`, whose cards are `side`."""
    if phase != "play":
        may_take = phase == "take" and (rules.round_end == "slap" or seat == leader)
        return (Take(seat, 0), Take(seat, 1)) if may_take else ()
    fitting = FITTING[rules.wrap, rules.same_rank]
    left, right = fitting[tops[0]], fitting[tops[1]]
    up, down = side.up, side.down
    actions: list[Action] = []
    for cards in up:
        if cards:
            card = cards[-1]
            if card in left:
                actions.append(PLAYS[seat][0][card])
            if card in right:
                actions.append(PLAYS[seat][1][card])
    if rules.stacking or (() in up and any(down)):
        for to, there in enumerate(up):
            if there:
                if rules.stacking:
                    for cards in up:
                        if cards and cards[-1] != there[-1] and cards[-1][0] == there[-1][0]:
                            actions.append(Move(seat, cards[-1], to))
            elif not down[to]:
                for stock, cards in enumerate(up):
                    if cards and down[stock]:
                        actions.append(Move(seat, cards[-1], to))
            elif not rules.auto_flip:
                actions.append(Flip(seat, to))
    return tuple(actions)
