"""A line: one device, or one bot, as the table knows it."""

from collections import deque
from typing import Literal

from .messages import Answer, Command, State
from .pace import PING_CAP

PING_EVERY = 2000

_SAMPLES = 5
_ANSWERS_KEPT = 32


class Line:
    """The seats that one connection plays, how slow it is, and what is on its way in and out."""

    __slots__ = (
        "_answers",
        "_samples",
        "_sent",
        "connected",
        "hold",
        "inbox",
        "kind",
        "last_id",
        "outbox",
        "ping",
        "seats",
    )

    def __init__(
        self, kind: Literal["person", "bot", "stand_in", "watchers"], seats: tuple[int, ...]
    ) -> None:
        self.kind = kind
        self.seats = seats
        self.connected = kind == "bot"
        self.ping = 0.0
        self.hold = 0.0
        self.last_id = 0
        # Each waits with the time at which it is due. They hold a few items at most.
        self.inbox: list[tuple[float, int, Command]] = []
        self.outbox: list[tuple[float, State]] = []
        self._samples: list[float] = []
        self._answers: dict[int, Answer] = {}
        self._sent: deque[tuple[float, int]] = deque([(-float("inf"), -1)], maxlen=16)

    def measure(self, round_trip: float) -> None:
        """Take one sample. The estimate is the lower median of five, which a spike can't lift."""
        self._samples = [*self._samples[1 - _SAMPLES :], round(round_trip)]
        self.ping = sorted(self._samples)[(len(self._samples) - 1) // 2]

    @property
    def ping_wait(self) -> float:
        """How long after a sample to take the next: sooner while the estimate is in doubt."""
        if len(self._samples) < 3:
            return 100
        surprise = abs(self._samples[-1] - self.ping)
        return 600 if surprise > max(20, 0.3 * self.ping) else PING_EVERY

    @property
    def lag(self) -> float:
        """The round trip with both holds."""
        return self.ping + 2 * self.hold

    @property
    def longest_lag(self) -> float:
        """The lag with room for jitter: the same room for a near line as for a far one."""
        return 1.25 * self.lag

    def forget_samples(self) -> None:
        """A new connection may be on another network."""
        self._samples = []

    def remember(self, answer: Answer) -> None:
        """Keep `answer`, in case its command comes again."""
        self._answers[answer.id] = answer
        if len(self._answers) > _ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]

    def recall(self, command_id: int) -> Answer:
        """The answer to a command that has come before."""
        return self._answers.get(command_id) or Answer(command_id, False, "duplicate")

    def note_sent(self, seq: int, now: float) -> None:
        """The position after `seq` entries has left for this line."""
        if seq != self._sent[-1][1]:
            self._sent.append((now, seq))

    def oldest_seen(self, now: float, grace: float) -> int:
        """The earliest position that a command handled `now` can have been made on."""
        return self._sent_by(now - (self.longest_lag - self.hold) - grace)

    def newest_seen(self, now: float) -> int:
        """The latest position that a command handled `now` can have been made on."""
        return self._sent_by(now - self.hold - min(self.ping, PING_CAP) * 0.5)

    def _sent_by(self, time: float) -> int:
        return next((seq for at, seq in reversed(self._sent) if at <= time), self._sent[0][1] - 1)
