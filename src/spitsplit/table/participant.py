"""A participant: one device, or one bot, as the table knows it."""

from collections import deque
from collections.abc import Hashable, Sequence
from math import inf
from typing import Literal

from .messages import Answer, Command, State
from .pace import PING_CAP

PING_EVERY = 2000

_SAMPLES = 5
_ANSWERS_KEPT = 32
_SENT_KEPT = 16

HeldCommand = tuple[float, int, Command]
"""When it is due, its id, and the command."""


class Participant:
    """The seats that one device or bot plays, its lag, and its held commands and states."""

    def __init__(
        self, kind: Literal["person", "bot", "stand_in", "watchers"], seats: tuple[int, ...]
    ) -> None:
        self.kind = kind
        self.seats = seats
        self.connected = kind == "bot"
        self.loading = False
        """Whether it is a bot that can't play yet."""
        self.greeted = False
        """Whether it has had a state since it connected."""
        self.ping = 0.0
        self.hold = 0.0
        self.last_id = 0
        """The id of its latest command that the table has judged."""
        # Each item is stored with the time at which it is due. The lists stay short.
        self.inbox: list[HeldCommand] = []
        self.outbox: list[tuple[float, State]] = []
        self._samples: list[float] = []
        self.answers: deque[Answer] = deque(maxlen=_ANSWERS_KEPT)
        """The latest answers, kept in case their commands are sent again."""
        self._sent: deque[tuple[float, int]] = deque([(-inf, -1)], maxlen=_SENT_KEPT)
        """When each of the latest positions was sent, and its `seq`."""

    def measure(self, round_trip: float) -> None:
        """Take one sample. The estimate is the lower median of five, which a spike can't lift."""
        samples = self._samples
        samples.append(round(round_trip))
        del samples[:-_SAMPLES]
        self.ping = sorted(samples)[(len(samples) - 1) // 2]

    @property
    def ping_wait(self) -> float:
        """How long after a sample to take the next: sooner while the estimate is in doubt."""
        if len(self._samples) < 3:
            return 100
        surprise = abs(self._samples[-1] - self.ping)
        return 600 if surprise > 20 and surprise > 0.3 * self.ping else PING_EVERY

    @property
    def lag(self) -> float:
        """The round trip with both holds."""
        return self.ping + 2 * self.hold

    @property
    def longest_lag(self) -> float:
        """The lag plus a margin for jitter. Equal lags get equal margins, whatever the ping."""
        return 1.25 * self.lag

    @property
    def highest_id(self) -> int:
        """The highest id that has arrived, counting the commands that are still held."""
        return max([self.last_id, *(command_id for _, command_id, _ in self.inbox)])

    def forget_samples(self) -> None:
        """Drop the ping samples, since a new connection may be on another network."""
        self._samples = []

    def recall(self, command_id: int) -> Answer:
        """The answer to a command that has come before."""
        kept = (answer for answer in self.answers if answer.id == command_id)
        return next(kept, Answer(command_id, False, "duplicate"))

    def note_sent(self, seq: int, now: float) -> None:
        """Note that the position after `seq` entries has been sent to this participant."""
        if seq != self._sent[-1][1]:
            self._sent.append((now, seq))

    def oldest_seen(self, now: float, grace: float) -> int:
        """The earliest position that a command handled `now` can have been made on."""
        return self._sent_by(now - (self.longest_lag - self.hold) - grace)

    def newest_seen(self, now: float) -> int:
        """The latest position that a command handled `now` can have been made on."""
        return self._sent_by(now - self.hold - min(self.ping, PING_CAP) * 0.5)

    def _sent_by(self, time: float) -> int:
        for at, seq in reversed(self._sent):
            if at <= time:
                return seq
        return self._sent[0][1] - 1


def participants_for(owners: Sequence[Hashable | None], stand_ins: bool) -> list[Participant]:
    """A participant for each device and bot, and with `stand_ins` one for each person's seat.

    A table with only one device gets no stand-ins, since nobody there can be kept waiting.
    """
    people = [
        Participant("person", tuple(seat for seat, other in enumerate(owners) if other == owner))
        for owner in dict.fromkeys(owners)
        if owner is not None
    ]
    bots = [Participant("bot", (seat,)) for seat, owner in enumerate(owners) if owner is None]
    if not stand_ins or len(people) < 2:
        return people + bots
    seats = (seat for person in people for seat in person.seats)
    return people + bots + [Participant("stand_in", (seat,)) for seat in seats]
