"""Drives the server's own table as the server does, but by a virtual clock."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any, Protocol

from ..rules import SpitSplitError
from ..table.messages import Command, State
from ..table.table import Table
from .links import Link

PING_EVERY = 1000
PINGS_AT_CONNECTION = 3
_LONGEST_MATCH = 24 * 3600 * 1000
_STATE, _COMMAND, _PONG = range(3)


class Endless(SpitSplitError):
    """A match that its players will never finish."""


class Client(Protocol):
    """What sits at the far end of a link. `BotSeat` is one."""

    deadline: float

    def receive(self, state: State, now: float) -> None: ...

    def act(self, now: float) -> list[tuple[int, Command]]: ...


def play_out(table: Table, clients: Sequence[Client], links: Sequence[Link]) -> None:
    """Play a two-seat table, made at time 0 with no owners, until its match is over."""
    first, second = clients
    lines = [table.line_of(seat) for seat in (0, 1)]
    # Messages on their way, soonest first. The serial number keeps equal times in sending order.
    flying: list[tuple[float, int, int, int, Any]] = []
    serial = count()
    now = 0.0

    def send_ping(seat: int, at: float) -> None:
        round_trip = links[seat].ping(at)
        heappush(flying, (at + round_trip, next(serial), _PONG, seat, round_trip))

    def deliver() -> None:
        for line, state in table.take_messages():
            seat = line.seats[0]
            heappush(flying, (links[seat].down(now), next(serial), _STATE, seat, state))

    table.saved(2**62, now)  # There is no disk to wait for.
    deliver()
    for _ in range(PINGS_AT_CONNECTION):
        for seat in (0, 1):
            send_ping(seat, now)
    # A seat with no delay at all is a bot on the server, which nobody pings.
    pinged = [seat for seat in (0, 1) if not links[seat].instant]
    ping_at = PING_EVERY if pinged else _LONGEST_MATCH
    table_due = table.deadline
    game = table.game
    while not game.finished:
        arrival = flying[0][0] if flying else _LONGEST_MATCH
        now = min(arrival, table_due, first.deadline, second.deadline, ping_at)
        if now >= _LONGEST_MATCH:
            raise Endless("the match was not over after 24 hours of play")
        if now == arrival:
            _, _, kind, seat, message = heappop(flying)
            if kind == _STATE:
                clients[seat].receive(message, now)
                continue
            if kind == _PONG:
                table.measure(lines[seat], message)
                continue
            table.submit(lines[seat], message[0], message[1], now)
        elif now == table_due:
            table.tick(now)
        elif now == ping_at:
            ping_at += PING_EVERY
            for seat in pinged:
                send_ping(seat, now)
            continue
        else:
            seat = 0 if now == first.deadline else 1
            for message in clients[seat].act(now):
                heappush(flying, (links[seat].up(now), next(serial), _COMMAND, seat, message))
            continue
        deliver()
        table_due = table.deadline
