"""What a page or a program may ask of a table. A change comes back as the row for `Room.change`."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..bots import matched_level
from ..rules import View
from . import offers, seating
from .dealer import Dealer
from .messages import table_message
from .model import TableRow
from .refusal import Refusal
from .room import Room

RESULTS_FOLLOWED = 30
"""How many of a player's latest results choose the level of `match_me`."""

BotResults = Sequence[tuple[str, float]]
"""Those results, as `history.bot_scores` gives them."""


class Join(Struct):
    """`names` are everyone on the device. A `key` brings seats from another browser instead."""

    name: str = ""
    names: Annotated[list[str], Meta(max_length=8)] = []
    key: str | None = None


class Find(Struct):
    game: str
    name: str = ""


class Seat(Struct):
    seat: int
    bot: str | None
    bar: bool | None = None


class Listed(Struct):
    listed: bool


def look(row: TableRow, player: str | None, link: str) -> dict[str, Any]:
    """The `table` message of a table that is in no room, and so has nobody at it."""
    return table_message(row, (), player, seating.seats_of(row, player), link)


def listing(row: TableRow) -> dict[str, Any]:
    """A table as strangers see it on the front page."""
    return {
        "id": row.id,
        "game": row.game,
        "rules": row.rules,
        "relaxed": row.relaxed,
        "host": next((seat.name for seat in row.seats if seat.player == row.host), ""),
        "seats": len(row.seats),
        "free": sum(seat.kind == "open" for seat in row.seats),
    }


def waiting_table(wanted: Find, player: str, dealer: Dealer) -> TableRow:
    """A listed table for two under the usual rules, for someone who looks for an opponent."""
    seats = [seating.NewSeat("me", wanted.name), seating.NewSeat("open")]
    row = seating.new_row(seating.NewTable(wanted.game, seats, listed=True), player, dealer)
    return replace(row, found=True)


def join(room: Room, player: str, wanted: Join) -> TableRow:
    if wanted.key is not None:
        return seating.use_key(_open_row(room), player, wanted.key)
    return seating.join(_open_row(room), player, *(wanted.names or [wanted.name]))


def leave(room: Room, player: str | None) -> TableRow:
    return seating.leave(_row_before_deal(room), player)


def reseat(room: Room, player: str | None, wanted: Seat, results: BotResults) -> TableRow:
    row = _row_before_deal(room)
    bar = row.listed if wanted.bar is None else wanted.bar
    row = seating.reseat(row, player, wanted.seat, wanted.bot, bar, room.settings.offered)
    return with_matched_bots(row, results)


def set_listed(room: Room, player: str | None, wanted: Listed) -> TableRow:
    return seating.set_listed(_open_row(room), player, wanted.listed)


def ask_for_key(room: Room, player: str | None, dealer: Dealer) -> TableRow:
    return seating.with_key(_open_row(room), player, dealer)


def close(room: Room, player: str | None) -> TableRow:
    row = _open_row(room)
    seating.check_host(row, player)
    if room.started and not room.finished:
        raise Refusal(409, "not_finished", "the match is not over")
    return seating.close(row)


def rematch(
    room: Room, player: str | None, wanted: offers.Rematch, results: BotResults
) -> TableRow:
    """`results` are the player's at the game of `wanted`."""
    row = _open_row(room)
    mine = seating.own_seats(row, player)
    if not room.finished:
        if row.seats[mine[0]].rematch and not wanted.cancel:
            return row  # The same request again, after it has had its effect.
        raise Refusal(409, "not_finished", "the match is not over")
    if wanted.cancel:
        return offers.cancel(row, player)
    row = offers.agree(row, player, wanted, room.players_here, room.settings.offered)
    return row if row.is_dealt else with_matched_bots(row, results)


def needs_results(row: TableRow, wanted: offers.Rematch) -> bool:
    """Whether the rematch has a bot that follows the player's results."""
    if wanted.seats is None:
        return seating.has_adaptive_bot(row)
    return any(seat.bot == seating.MATCH_ME for seat in wanted.seats)


def with_matched_bots(row: TableRow, results: BotResults) -> TableRow:
    """Set the level of each bot that follows the host's results."""
    return seating.with_level(row, matched_level(results)) if seating.has_adaptive_bot(row) else row


def seat_number(typed: str) -> int:
    if typed not in tuple("01234"):
        raise Refusal(400, "malformed", "`seat` must be a seat's number")
    return int(typed)


def view_for_hint(room: Room, player: str | None, seat: int) -> View:
    """What `seat` sees, if its player faces only bots."""
    if seating.seats_of(room.row, player) != (seat,):
        raise Refusal(403, "not_seated", "that is not your one seat")
    if not room.match or sum(each.kind != "bot" for each in room.row.seats) > 1:
        raise Refusal(403, "not_allowed", "hints are for matches against bots")
    if room.row.party:
        raise Refusal(403, "not_allowed", "a party's matches have no hints")
    if room.row.daily and not room.row.daily.practice:
        raise Refusal(403, "not_allowed", "the first try at a daily deal has no hints")
    if room.match.table.match.paused:
        raise Refusal(409, "paused", "there are no hints while the cards are covered")
    view: View = room.match.table.game.view(seat)
    return view


def _open_row(room: Room) -> TableRow:
    """The room's row, if its people may change it."""
    if room.row.closed:
        raise Refusal(409, "closed", "this table has been closed")
    if room.row.party:
        raise Refusal(403, "not_allowed", "a party decides who plays at its tables")
    if room.row.daily:
        raise Refusal(403, "not_allowed", "a daily deal's table is for one try, on fixed terms")
    return room.row


def _row_before_deal(room: Room) -> TableRow:
    row = _open_row(room)
    if room.started:
        raise Refusal(409, "already_started", "the cards have been dealt")
    return row
