"""Agreeing on a table's next match: the same again, or another game, other rules or other seats.

A request always says what its sender agrees to play. So nobody is ever dealt into a match that
someone else changed at the last moment, and a program that knows no offers can't accept one.
"""

from collections.abc import Set
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from . import handicaps, seating
from .hosted_seat import Offered
from .model import Offer, OfferedSeat, SeatRow, TableRow
from .refusal import Refusal


class Rematch(Struct):
    """What a person wants to play next. Whatever is left out stays as it is."""

    game: str | None = None
    rules: dict[str, Any] | None = None
    relaxed: bool | None = None
    seats: tuple[OfferedSeat, ...] | None = None
    cancel: bool = False
    even_out: bool | None = None
    lit_cards: bool | None = None


def agree(
    row: TableRow, player: str | None, wanted: Rematch, here: Set[str | None], offered: Offered
) -> TableRow:
    """Note that `player` wants this rematch. `here` are the players who are connected."""
    mine = seating.own_seats(row, player)
    offer = _offer(row, wanted, offered)
    kept = _kept(row, offer)
    if kept.isdisjoint(mine):
        raise Refusal(400, "bad_seats", "you must keep a seat yourself")
    left_out = {row.seats[at].player for at in _kept(row, None) - kept} - {player}
    if player != row.host and offer != row.offer and left_out & here:
        raise Refusal(403, "not_host", "only the host can leave out someone who is here")

    def agreed(at: int, seat: SeatRow) -> SeatRow:
        if at in mine:
            return replace(seat, rematch=True, while_here=player in here)
        return seat if offer == row.offer else replace(seat, rematch=False)

    return settled(replace(seating.map_seats(row, agreed), offer=offer), here)


def cancel(row: TableRow, player: str | None) -> TableRow:
    """Withdraw the player's consent, and the offer too if nobody else has agreed to it."""
    mine = seating.own_seats(row, player)
    row = seating.map_seats(row, lambda at, s: replace(s, rematch=s.rematch and at not in mine))
    return row if any(seat.rematch for seat in row.seats) else replace(row, offer=None)


def settled(row: TableRow, here: Set[str | None]) -> TableRow:
    """The table of the next match, if all who would play it have agreed and not left since."""
    staying = (row.seats[at] for at in _kept(row, row.offer))
    willing = all(s.rematch and (s.player in here or not s.while_here) for s in staying)
    if row.closed or not (row.is_dealt and willing):
        return row
    if not (offer := row.offer):
        return replace(row, current=None, rules=handicaps.next_rules(row, row.even_out), step_due=0)
    seats = _seat_rows(row, offer)
    new = replace(seating.with_seats(row, seats), current=None, offer=None)
    if offer.game != row.game:
        new = seating.without_tally(new)
    new = replace(new, even_out=offer.even_out, lit_cards=offer.lit_cards, step_due=0)
    return replace(new, game=offer.game, rules=offer.rules, relaxed=offer.relaxed)


def _offer(row: TableRow, wanted: Rematch, offered: Offered) -> Offer | None:
    """`wanted` in full, so that equal wishes compare equal. None stands for the same again."""
    rules = handicaps.next_rules(row, row.even_out)
    same = Offer(row.game, rules, row.relaxed, _offered_seats(row), row.even_out, row.lit_cards)
    game = row.game if wanted.game is None else wanted.game
    seats = same.seats if wanted.seats is None else _checked_seats(row, wanted.seats)
    even_out = handicaps.checked_switch("even_out", game, wanted.even_out, row.even_out)
    lit_cards = handicaps.checked_switch("lit_cards", game, wanted.lit_cards, row.lit_cards)
    options = wanted.rules
    if options is None:
        options = handicaps.next_rules(row, even_out, seats) if game == row.game else {}
    rules = seating.checked_rules(game, len(seats), options)
    for seat in seats:
        if seat.kind == "bot":
            seating.checked_bot(seat.bot or "", game, offered)
    relaxed = row.relaxed if wanted.relaxed is None else wanted.relaxed
    offer = Offer(game, rules, relaxed, seats, even_out, lit_cards)
    if offer != same and row.guide:
        raise Refusal(403, "not_allowed", "a guided round can't be changed")
    return None if offer == same else offer


def _offered_seats(row: TableRow) -> tuple[OfferedSeat, ...]:
    return tuple(
        OfferedSeat("person", seat=at)
        if seat.kind == "person"
        else OfferedSeat(seat.kind, bot=seating.MATCH_ME if seat.adaptive else seat.bot)
        for at, seat in enumerate(row.seats)
    )


def _checked_seats(row: TableRow, seats: tuple[OfferedSeat, ...]) -> tuple[OfferedSeat, ...]:
    named = [seat.seat for seat in seats if seat.kind == "person"]
    if len(set(named)) < len(named) or not _kept(row, None).issuperset(named):
        raise Refusal(400, "bad_seats", "each `person` must name another person's `seat`")
    return tuple(
        OfferedSeat(
            s.kind, s.seat if s.kind == "person" else None, s.bot if s.kind == "bot" else None
        )
        for s in seats
    )


def _kept(row: TableRow, offer: Offer | None) -> set[int]:
    """The seats whose people would play on."""
    if offer:
        return {seat.seat for seat in offer.seats if seat.seat is not None}
    return {at for at, seat in enumerate(row.seats) if seat.kind == "person"}


def _seat_rows(row: TableRow, offer: Offer) -> tuple[SeatRow, ...]:
    """The offer's seats. A bot that plays on keeps its wins, as a person does."""
    present = list(zip(_offered_seats(row), row.seats, strict=True))

    def seat_row(wanted: OfferedSeat) -> SeatRow:
        for at, (seat, kept) in enumerate(present):
            if seat == wanted:
                del present[at]
                return kept
        return SeatRow("open") if wanted.kind == "open" else seating.bot_seat(wanted.bot or "")

    return tuple(map(seat_row, offer.seats))
