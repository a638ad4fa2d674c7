"""A table in memory: its row, its current match and its connections.

A room's driver tells it what happens (`enter`, `receive`, `change`, `saved` and so on). After each
such call, and whenever `deadline` comes, the driver takes one step:

1. `tick` does all that is due.
2. `take_write` gives what is unsaved. There is no further write until that one is `saved`.
3. `take_messages` gives what may be sent. A message never shows anything unsaved.
4. `take_jobs` gives the bots' slow thinking, and `deadline` says when to step again.

Times are milliseconds on any clock that doesn't run backwards.
"""

from math import ceil, inf
from typing import Any

from msgspec.structs import replace

from . import aliases, messages, offers, seating
from .attendance import Attendance
from .connection import Connection
from .encoding import encode
from .messages import BadMessage, Goodbye, error_message, read_command, table_message
from .model import StoredTable, TableRow, Write
from .party_table import MOST_GUESTS
from .room_match import RoomMatch
from .settings import RoomSettings
from .thinking import Job

IDLE_MS = 10_000
"""A room that nobody has been in for this long may leave memory."""

CANT_SAVE = "the server can't save just now"

# A window whose ping has been out this long gives way to another without being asked.
_GIVES_WAY_MS = 1000

Outgoing = tuple[Connection, bytes | Goodbye]


class Room:
    """`row` is the table as it will be once saved. Players are only ever shown `saved_row`."""

    def __init__(self, stored: StoredTable, settings: RoomSettings, now: float) -> None:
        self.row = self.saved_row = stored.row
        self.match: RoomMatch | None = None
        self.connections: list[Connection] = []
        self.trouble = False
        """Whether saving fails just now."""
        self._fence = stored.fence
        self.settings = settings
        self._saving = False
        self._idle_at = now + IDLE_MS
        self._outgoing: list[Outgoing] = []
        self._jobs: list[Job] = []
        self._attendance = Attendance()
        self._review(now)
        if self.row.current and self.row.current == stored.row.current:
            lines = stored.lines if self.row.is_dealt else ()
            self.match = RoomMatch(self.row, settings, self._hand_out, now, lines, stored.idle_ms)

    @property
    def started(self) -> bool:
        """Whether the cards of the current match have been dealt."""
        match = self._match_of(self.row)
        return self.row.is_dealt or bool(match and match.table.game.round)

    @property
    def finished(self) -> bool:
        """Whether the current match is over, and its end has gone to be saved."""
        match = self._match_of(self.row)
        return bool(match and match.table.game.finished and not match.table.match.unsaved)

    @property
    def players_here(self) -> set[str | None]:
        """The players who are connected to their seats."""
        return {connection.player for connection in self.connections if connection.seats}

    @property
    def is_idle(self) -> bool:
        """Whether the room may leave memory: nobody has been here for a while, and all is saved."""
        return self._idle_at == self._attendance.due == inf and not (
            self.connections or self._saving
        )

    def describe(self, player: str | None, link: str) -> dict[str, Any]:
        """The `table` message for a request by `player`."""
        seats = seating.seats_of(self.saved_row, player)
        return table_message(self.saved_row, self.connections, player, seats, link)

    # What happens to a room.

    def keep_awake(self, now: float) -> None:
        """Someone has come or gone, so the wait until the room is idle begins again."""
        self._idle_at = now + IDLE_MS

    def enter(self, connection: Connection, take: bool, now: float) -> None:
        """Let a connection in, or say goodbye to it. `take` displaces its player's other one."""
        seats = connection.seats = seating.seats_of(self.saved_row, connection.player)
        alike = [other for other in self.connections if other.seats == seats]
        watchers = self.settings.watchers + (MOST_GUESTS if self.row.party else 0)
        if not seats and len(alike) >= watchers:
            self._outgoing.append((connection, messages.TOO_MANY_WATCHERS))
            return
        if seats and alike:
            old = alike[0]
            if not (take or connection.is_reload_of(old) or old.is_quiet(now, _GIVES_WAY_MS)):
                self._outgoing.append((connection, messages.ELSEWHERE))
                return
            self.connections.remove(old)  # The seat is never empty, so play need not pause.
            self._outgoing.append((old, messages.ELSEWHERE))
        self.connections.append(connection)
        self._review(now)
        self._announce(now)
        if self.trouble:
            self._outgoing.append((connection, messages.trouble_message(True)))
        self._join_match(connection, now)
        if self.saved_row.closed:
            self.send_away(connection, messages.CLOSED, now)

    def leave(self, connection: Connection, now: float) -> None:
        """A connection has closed."""
        if connection in self.connections:
            self._remove(connection, now)
            self._review(now)
            self._announce(now)

    def send_away(self, connection: Connection, goodbye: Goodbye, now: float) -> None:
        self._outgoing.append((connection, goodbye))
        self.leave(connection, now)

    def receive(self, connection: Connection, data: bytes, now: float) -> None:
        """A message has come. The next `tick` judges its command, as of `now`."""
        if connection not in self.connections:
            return
        try:
            command_id, command = read_command(data)
        except BadMessage as bad:
            self._outgoing.append((connection, bad.answer))
            return
        if not connection.seats:
            self._refuse(connection, command_id, "not_seated", "watchers can't play")
        elif self.trouble:
            self._refuse(connection, command_id, "storage", CANT_SAVE)
        elif not (self.match and connection.participant):
            self._refuse(connection, command_id, "not_started", "a seat is still free")
        else:
            self.match.table.queue(connection.participant, command_id, command, now)

    def tell_everyone(self, message: dict[str, Any], now: float) -> None:
        """Send something that is never saved."""
        self._outgoing += ((each, encode(message)) for each in self.connections)

    def measure(self, connection: Connection, round_trip: float) -> None:
        """A ping of `connection` has come back."""
        connection.round_trips.append(round_trip)
        if self.match and connection.seats and connection.participant:
            self.match.table.measure(connection.participant, round_trip)

    def change(self, row: TableRow, now: float) -> None:
        """Make `row` the table's. Everyone is told once it is saved."""
        if row == self.row:
            return
        if not self.started and seating.line_up(row) != seating.line_up(self.row):
            row = replace(row, current=None)  # Other people get another match, with a new seed.
        self.row = row
        self._review(now)

    def saved(self, write: Write, now: float) -> None:
        """The write that `take_write` gave is safe."""
        self._saving = False
        if self.match and write.match == self.match.id:
            self.match.table.saved(write.seq + len(write.lines), now)
        if write.row:
            self._collect_states(now)  # A match's last states go before the news of the next.
            is_news, self.saved_row = write.row != self.saved_row, write.row
            if is_news:
                self._show_saved_row(now)

    def set_trouble(self, trouble: bool, now: float) -> None:
        """Saving has begun to fail, or works again. Play pauses meanwhile."""
        self.trouble = trouble
        self._outgoing += ((each, messages.trouble_message(trouble)) for each in self.connections)
        if self.match:
            self.match.table.set_storage_trouble(trouble, now)

    def close(self) -> None:
        """The room leaves memory, or its match does."""
        if self.match:
            self.match.close()

    # The step.

    def tick(self, now: float) -> None:
        """Do all that is due by `now`."""
        if self.match:
            self.match.tick(now)
            if self.row.party and not self.started:
                ready = self.match.table.ready_seats
                self.row = self.row if ready == self.row.ready else replace(self.row, ready=ready)
        if now >= self._attendance.due:
            self._review(now)
        if now >= self._idle_at:
            self._idle_at = inf

    def take_write(self) -> Write | None:
        """All that is unsaved, unless a write is on its way already."""
        moved = self.match and self.match.table.match.unsaved
        if self._saving or not (moved or self.row is not self.saved_row):
            return None
        self._saving, write = True, Write(self.row.id, self._fence)
        if self.match and moved:
            self.row = self.match.fill(write, self.row)
        if self.row is not self.saved_row:
            write.row = self.row
        return write

    def take_messages(self, now: float) -> list[Outgoing]:
        """What to send now, in order."""
        self._collect_states(now)
        outgoing, self._outgoing = self._outgoing, []
        return outgoing

    def take_jobs(self) -> list[Job]:
        jobs, self._jobs = self._jobs, []
        return jobs

    @property
    def deadline(self) -> float:
        """When to step again if nothing else happens. Infinity if never."""
        return min(self._idle_at, self._attendance.due, self.match.deadline if self.match else inf)

    def _match_of(self, row: TableRow) -> RoomMatch | None:
        """The match in memory, if it is the current one of `row`."""
        return (
            self.match if self.match and row.current and row.current.id == self.match.id else None
        )

    def _review(self, now: float) -> None:
        """Bring the row up to date with who is here and what they have agreed."""
        here = self.players_here
        row = self._attendance.review(offers.settled(self.row, here), here, now)
        row = aliases.among_strangers(row, self.settings.typed_names)
        self.row = seating.with_next_match(row, self.settings.dealer)
        # An undealt match goes at once, so that it can't begin. A finished one waits for `saved`.
        if self.match and not (self.match.table.game.round or self._match_of(self.row)):
            self._set_match(None, now)

    def _show_saved_row(self, now: float) -> None:
        row = self.saved_row
        if not self._match_of(row):
            self._set_match(None, now)
        for connection in list(self.connections):
            if not row.closed and connection.seats not in (
                (),
                seating.seats_of(row, connection.player),
            ):
                self._dismiss(connection, messages.UNSEATED, now)
        self._review(now)
        self._announce(now)
        if row.closed:
            for connection in list(self.connections):
                self._dismiss(connection, messages.CLOSED, now)
        elif row.current and row.current == self.row.current and not self.match:
            self._set_match(RoomMatch(row, self.settings, self._hand_out, now), now)

    def _dismiss(self, connection: Connection, goodbye: Goodbye, now: float) -> None:
        self._outgoing.append((connection, goodbye))
        self._remove(connection, now)

    def _remove(self, connection: Connection, now: float) -> None:
        self.connections.remove(connection)
        self.keep_awake(now)
        participant = connection.participant
        was_last = all(other.participant is not participant for other in self.connections)
        if self.match and participant and was_last:
            self.match.table.disconnect(participant, now)

    def _collect_states(self, now: float) -> None:
        for participant, state in self.match.take_states(now) if self.match else ():
            data, is_first = messages.state_message(state), state.last_id is not None
            for connection in self.connections:
                if connection.participant is participant and (connection.greeted or is_first):
                    connection.greeted = True
                    self._outgoing.append((connection, data))

    def _refuse(self, connection: Connection, command_id: int, code: str, why: str) -> None:
        self._outgoing.append((connection, error_message(code, why, command_id)))

    def _announce(self, now: float) -> None:
        row, everyone, passes_at = self.saved_row, self.connections, self._attendance.host_passes_at
        host_ms = None if passes_at == inf else ceil(passes_at - now)
        for each in everyone:
            message = table_message(row, everyone, each.player, each.seats, each.link, host_ms)
            self._outgoing.append((each, encode(message)))

    def _hand_out(self, job: Job) -> None:
        self._jobs.append(job)

    def _set_match(self, match: RoomMatch | None, now: float) -> None:
        self.close()
        self.match = match
        if match and self.trouble:
            match.table.set_storage_trouble(True, now)
        for connection in self.connections:
            connection.participant = None
            self._join_match(connection, now)

    def _join_match(self, connection: Connection, now: float) -> None:
        if self.match:
            table, seats = self.match.table, connection.seats
            participant = table.participant_at(seats[0]) if seats else table.watchers
            connection.participant, connection.greeted = participant, False
            table.connect(participant, now)
            for round_trip in connection.round_trips if seats else ():
                table.measure(participant, round_trip)
