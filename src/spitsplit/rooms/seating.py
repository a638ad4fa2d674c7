"""Who sits where. Each function gives a table's new row, or raises a Refusal.

Names are taken as they come, so a driver cleans them first.
"""

from collections.abc import Callable
from hmac import compare_digest
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ..bots import UnknownBot, bot_names, make_bot
from ..history import daily_seed
from ..records import MatchResult, is_own_bot
from ..rules import GAMES, RulesError, build_game, options_of
from .daily import terms_of
from .dealer import Dealer
from .guides import guide_for
from .handicaps import checked_switch
from .hosted_seat import Offered
from .model import Daily, MatchKey, SeatRow, TableRow
from .refusal import Refusal

MATCH_ME = "match_me"

_MOST_BARRED = 100


class NewSeat(Struct):
    kind: Literal["me", "open", "bot"]
    name: str = ""
    bot: str | None = None


class NewTable(Struct):
    game: str
    seats: list[NewSeat]
    rules: dict[str, Any] = {}
    listed: bool = False
    relaxed: bool = False
    guide: bool = False
    daily: str | None = None
    even_out: bool = False
    lit_cards: bool = False


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def new_row(
    wanted: NewTable, host: str, dealer: Dealer, offered: Offered | None = None
) -> TableRow:
    """The table that `wanted` asks for."""
    if wanted.daily is not None:
        return _daily_row(wanted, wanted.daily, host, dealer)
    seats, options = wanted.seats, wanted.rules
    if wanted.guide and wanted.game in GAMES:
        guide = guide_for(wanted.game)
        name = seats[0].name if seats else ""
        seats, options = [NewSeat("me", name), NewSeat("bot", bot=guide.bot)], guide.rules
    rules = checked_rules(wanted.game, len(seats), options)
    if all(seat.kind != "me" for seat in seats):
        raise Refusal(400, "bad_seats", "one seat must be `me`")
    row = TableRow(
        id=dealer.new_id(),
        code=dealer.new_code(),
        game=wanted.game,
        rules=rules,
        seats=tuple(_seat_row(seat, wanted.game, host, offered or {}) for seat in seats),
        host=host,
        listed=wanted.listed,
        relaxed=wanted.relaxed or wanted.guide,
        guide=wanted.guide,
        even_out=checked_switch("even_out", wanted.game, wanted.even_out and not wanted.guide),
        lit_cards=checked_switch("lit_cards", wanted.game, wanted.lit_cards),
    )
    return with_next_match(row, dealer)


def _daily_row(wanted: NewTable, day: str, host: str, dealer: Dealer) -> TableRow:
    """Everyone plays a daily deal on the same terms, so only the player's name is theirs."""
    terms, name = terms_of(wanted.game, day), wanted.seats[0].name if wanted.seats else ""
    seats = [NewSeat("me", name), NewSeat("bot", bot=terms.bot)]
    row = new_row(NewTable(wanted.game, seats, terms.rules), host, dealer)
    match = MatchKey(dealer.new_id(), daily_seed(day, wanted.game))
    return replace(row, daily=Daily(day), current=match)


def checked_rules(game: str, seats: int, options: dict[str, Any]) -> dict[str, Any]:
    """Every option of `game`, if it can be played with these options and so many seats."""
    try:
        rules = build_game(game, 2, options).rules
    except RulesError as error:
        raise Refusal(400, "bad_rules", str(error)) from None
    try:
        build_game(game, seats, options)
    except RulesError as error:
        raise Refusal(400, "bad_seats", str(error)) from None
    return options_of(rules)


def _seat_row(seat: NewSeat, game: str, player: str, offered: Offered) -> SeatRow:
    if seat.kind == "me":
        return SeatRow("person", seat.name, player)
    if seat.kind == "open":
        return SeatRow("open")
    return bot_seat(checked_bot(seat.bot or "", game, offered))


def bot_seat(name: str) -> SeatRow:
    if name == MATCH_ME:
        return SeatRow("bot", bot="level1", adaptive=True)
    return SeatRow("bot", bot=name)


def checked_bot(name: str, game: str, offered: Offered) -> str:
    """`name`, if it is a built-in bot of `game` or one that the host offers for it."""
    if game in offered.get(name, ()) or (name == MATCH_ME and "level1" in bot_names(game)):
        return name
    if is_own_bot(name):
        raise Refusal(400, "unknown_bot", f"{name!r} is not offered here for {game}")
    try:
        make_bot(name, game)
    except UnknownBot as error:
        raise Refusal(400, "unknown_bot", str(error)) from None
    return name


def seats_of(row: TableRow, player: str | None) -> tuple[int, ...]:
    return tuple(at for at, seat in enumerate(row.seats) if player and seat.player == player)


def own_seats(row: TableRow, player: str | None) -> tuple[int, ...]:
    """The player's seats, of which there must be one."""
    seats = seats_of(row, player)
    if not seats:
        raise Refusal(403, "not_seated", "you have no seat at this table")
    return seats


def people(row: TableRow) -> list[str]:
    """The seated players, in seat order. People who share a device are one player."""
    return list(dict.fromkeys(seat.player for seat in row.seats if seat.player))


def line_up(row: TableRow) -> list[str]:
    """Who plays each seat."""
    return [seat.player or (MATCH_ME if seat.adaptive else seat.bot) or "" for seat in row.seats]


def is_full(row: TableRow) -> bool:
    return all(seat.kind != "open" for seat in row.seats)


def map_seats(row: TableRow, change: Callable[[int, SeatRow], SeatRow]) -> TableRow:
    return replace(row, seats=tuple(change(at, seat) for at, seat in enumerate(row.seats)))


def with_seats(row: TableRow, seats: tuple[SeatRow, ...]) -> TableRow:
    """`row` with other seats. New company starts a new tally, and the host always has a seat."""
    new = replace(row, seats=seats)
    if sorted(line_up(new)) != sorted(line_up(row)):
        new = without_tally(new)
    seated = people(new)
    if not seated:
        return close(new)
    return new if new.host in seated else replace(new, host=seated[0])


def without_tally(row: TableRow) -> TableRow:
    return map_seats(row, lambda _, seat: replace(seat, wins=0))


def _changed(row: TableRow, changes: dict[int, SeatRow]) -> TableRow:
    return with_seats(row, tuple(changes.get(at, seat) for at, seat in enumerate(row.seats)))


def join(row: TableRow, player: str, *names: str) -> TableRow:
    """Seat everyone on the player's device, or nobody. The first names may have seats already."""
    check_not_barred(row, player)
    newcomers = [SeatRow("person", name, player) for name in names[len(seats_of(row, player)) :]]
    free = [at for at, seat in enumerate(row.seats) if seat.kind == "open"]
    if len(newcomers) > len(free):
        why = "too few seats are free" if free else "every seat is taken"
        raise Refusal(409, "table_full", f"{why}; you can watch")
    return _changed(row, dict(zip(free, newcomers, strict=False))) if newcomers else row


def leave(row: TableRow, player: str | None) -> TableRow:
    return _changed(row, dict.fromkeys(own_seats(row, player), SeatRow("open")))


def reseat(
    row: TableRow, player: str | None, index: int, bot: str | None, bar: bool, offered: Offered
) -> TableRow:
    """The host gives a free seat to `bot`, or with None frees a seat.

    With `bar`, a guest in that seat loses all their seats and may not sit down again.
    """
    check_host(row, player)
    if index not in range(len(row.seats)) or seats_of(row, player) == (index,):
        raise Refusal(400, "bad_seats", "that is no seat of a guest or a bot")
    guest = row.seats[index].player
    if bot is not None:
        if guest:
            raise Refusal(409, "table_full", "someone has taken that seat")
        return _changed(row, {index: bot_seat(checked_bot(bot, row.game, offered))})
    if bar and guest and guest != player:
        return replace(leave(row, guest), barred=(*row.barred, guest)[-_MOST_BARRED:])
    return _changed(row, {index: SeatRow("open")})


def set_listed(row: TableRow, player: str | None, listed: bool) -> TableRow:
    check_host(row, player)
    return replace(row, listed=listed)


def close(row: TableRow) -> TableRow:
    """End the table for good. No match may be under way."""
    current = row.current if row.is_dealt else None
    return replace(row, closed=True, listed=False, offer=None, current=current)


def key_of(row: TableRow, player: str | None) -> str | None:
    return next((row.seats[at].key for at in own_seats(row, player) if row.seats[at].key), None)


def with_key(row: TableRow, player: str | None, dealer: Dealer) -> TableRow:
    """Give the player's seats a key, unless they have one."""
    key = key_of(row, player) or dealer.new_id()
    return map_seats(row, lambda _, s: replace(s, key=key) if s.player == player else s)


def use_key(row: TableRow, player: str, key: str) -> TableRow:
    """Move the seats that `key` belongs to, and with them the host's role, to `player`."""
    check_not_barred(row, player)
    fitting = (
        s.player for s in row.seats if s.key and compare_digest(s.key.encode(), key.encode())
    )
    owner = next(fitting, None)
    if owner is None:
        raise Refusal(403, "wrong_key", "that key has been used, or is not for this table")
    if owner == player:
        return row
    if seats_of(row, player):
        raise Refusal(409, "already_seated", "you have another seat at this table")
    row = map_seats(
        row, lambda _, s: replace(s, player=player, key=None) if s.player == owner else s
    )
    return replace(row, host=player) if row.host == owner else row


def has_adaptive_bot(row: TableRow) -> bool:
    return any(seat.adaptive for seat in row.seats)


def with_level(row: TableRow, level: str) -> TableRow:
    """Set the bots that follow the player's results."""
    return map_seats(row, lambda _, seat: replace(seat, bot=level) if seat.adaptive else seat)


def with_next_match(row: TableRow, dealer: Dealer) -> TableRow:
    """Draw a match if the seats have filled and there is none."""
    if not is_full(row):
        return replace(row, current=None) if row.current else row
    return row if row.current or row.closed else replace(row, current=dealer.new_match(row.host))


def dealt(row: TableRow, match_id: str) -> TableRow:
    row = map_seats(row, lambda _, seat: replace(seat, rematch=False))
    return replace(row, match=match_id)


def tallied(row: TableRow, result: MatchResult) -> TableRow:
    """Count a win for the winner. A draw, or a win with a stand-in's help, counts for nobody."""
    return map_seats(row, lambda at, seat: replace(seat, wins=seat.wins + result.is_own_win(at)))


def check_not_barred(row: TableRow, player: str) -> None:
    if player in row.barred:
        raise Refusal(403, "removed", "the host has removed you from this table")


def check_host(row: TableRow, player: str | None) -> None:
    if player != row.host:
        raise Refusal(403, "not_host", "only the host can do that")
