"""Makes every line as slow as the slowest, and lets no unsaved move out.

Ordering commands by timestamp would not do, because the nearer player also sees each new card
sooner. So the nearer line's states and its commands are each held by half the difference in round
trips. A state's hold begins once it is saved: begun earlier, the wait for the disk would come out
of the nearer line's hold and be added to the farther line's alone.
"""

from collections.abc import Sequence
from math import inf

from .line import Line
from .messages import Command, State
from .pace import PING_CAP

_LEAST_HOLD = 1.0  # Timers are no finer than this.


class Equaliser:
    """The queues between a table and its lines. Each stays in order when a hold changes."""

    __slots__ = ("_enabled", "_lines", "_saved", "_unsaved", "due", "outgoing")

    def __init__(self, lines: Sequence[Line], enabled: bool, saved: int) -> None:
        self._lines = lines
        self._enabled = enabled
        self._saved = saved
        self._unsaved: list[tuple[Line, State]] = []
        self.outgoing: list[tuple[Line, State]] = []
        self.due = inf
        """When the next held command or state is due."""

    def rebalance(self) -> None:
        """Work out the holds. Watchers count as 0 ms, or a player could watch to see first."""
        if self._enabled:
            far = max((min(ln.ping, PING_CAP) for ln in self._lines if ln.connected), default=0)
            for line in self._lines:
                hold = (far - min(line.ping, PING_CAP)) / 2
                line.hold = hold if hold >= _LEAST_HOLD else 0.0

    def receive(self, line: Line, command_id: int, command: Command, now: float) -> None:
        """Hold a command."""
        at = max(now + line.hold, line.inbox[-1][0] if line.inbox else now)
        line.inbox.append((at, command_id, command))
        self.due = min(self.due, at)

    def next_command(self, until: float) -> tuple[Line, float, int, Command] | None:
        """Take the earliest command that is due by `until`."""
        first = None
        for line in self._lines:
            if line.inbox and line.inbox[0][0] <= until:
                first, until = line, line.inbox[0][0]
        if first is None:
            return None
        held = first.inbox.pop(0)
        self._find_due()
        return first, *held

    def send(self, line: Line, state: State, now: float) -> None:
        """Send `state` once it is saved and its hold is over."""
        if state.seq > self._saved:
            self._unsaved.append((line, state))
        elif line.hold or line.outbox:
            at = max(now + line.hold, line.outbox[-1][0] if line.outbox else now)
            line.outbox.append((at, state))
            self.due = min(self.due, at)
        else:
            line.note_sent(state.seq, now)
            self.outgoing.append((line, state))

    def saved(self, seq: int, now: float) -> None:
        """The first `seq` entries are safe."""
        self._saved = seq
        waiting, self._unsaved = self._unsaved, []
        for line, state in waiting:
            self.send(line, state, now)

    def release(self, now: float) -> None:
        """Let out the states whose hold is over."""
        for line in self._lines:
            while line.outbox and line.outbox[0][0] <= now:
                state = line.outbox.pop(0)[1]
                line.note_sent(state.seq, now)
                self.outgoing.append((line, state))
        self._find_due()

    def _find_due(self) -> None:
        due = inf
        for line in self._lines:
            if line.inbox and line.inbox[0][0] < due:
                due = line.inbox[0][0]
            if line.outbox and line.outbox[0][0] < due:
                due = line.outbox[0][0]
        self.due = due
