"""The referee of one match.

A table has no clock, sockets or storage. Its driver, a room or the arena, repeats three steps:

1. Tell it what happened, with the time: `connect`, `submit`, `tick` at its `deadline`, and so on.
2. Save what `take_entries` gives, and report that with `saved`.
3. Deliver what `take_messages` gives. No message comes out before its entries are saved.

Times are milliseconds on any clock that doesn't run backwards.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from ..records import CLAIM, STAND_IN, Entry
from ..rules import Game, IllegalAction, RaceGame, Resign
from .equaliser import Equaliser, Messages
from .flow import CommandRefused
from .match import Match, Script
from .messages import Answer, Claim, Command, Pause, Ready, Resume
from .pace import Pace
from .participant import Participant, participants_for
from .pauses import Pauses
from .publisher import Publisher
from .race import RaceFlow
from .turns import TurnFlow

_DEFAULT_PACE = Pace()
_TABLE_COMMANDS = frozenset((Ready, Pause, Resume, Claim, Resign))


class Table:
    """Referees `game`, which must be new.

    `owners` names the person in each seat, or has None for a bot. Seats with the same owner share
    a device, and so are one participant. `seed` is the secret behind the shuffles. A match that has
    begun is restored from its `history`, whose last entry was `idle` ms ago.
    """

    def __init__(
        self,
        game: Game[Any],
        owners: Sequence[Hashable | None],
        *,
        seed: str,
        now: float,
        pace: Pace = _DEFAULT_PACE,
        equalise: bool = True,
        relaxed: bool = False,
        history: Sequence[Entry] = (),
        idle: float = 0,
        script: Script | None = None,
        takes_entropy: bool = True,
    ) -> None:
        flow = RaceFlow if isinstance(game, RaceGame) else TurnFlow
        self.game = game
        self.match = Match(game, seed, now, history, idle, script)
        self._takes_entropy = takes_entropy
        self.watchers = Participant("watchers", ())
        self.participants = (*participants_for(owners, stand_ins=not flow.is_race), self.watchers)
        self._people = [each for each in self.participants if each.kind == "person"]
        self._flow = flow(self.match, self.participants, pace, relaxed)
        self._equaliser = Equaliser(self.participants, equalise and flow.is_race, self.match.seq)
        self._pace = pace
        self._ready: set[Participant] = set()
        for entry in history:
            if entry.id is not None:
                participant = self.participant_at(entry.event.seat)  # type: ignore[union-attr]
                participant.last_id = entry.id
                participant.answers.append(Answer(entry.id, True))
        self.match.note_interruption()
        self._pauses = Pauses(self.match, self._flow, self._people, pace)
        self._publisher = Publisher(
            self.match, self._flow, self._pauses, self.participants, self._equaliser, self._ready
        )
        if history:
            self._flow.enter()
        self._presence_changed(None)

    def participant_at(self, seat: int) -> Participant:
        """The participant of the person or bot whose seat this is."""
        return next(each for each in self.participants if seat in each.seats)

    @property
    def ready_seats(self) -> tuple[int, ...]:
        """The seats of the people who are ready for the first deal."""
        return tuple(sorted(seat for person in self._ready for seat in person.seats))

    @property
    def deadline(self) -> float:
        """When `tick` next has something to do. Infinity if never."""
        return min(self._timer_due, self._equaliser.due)

    @property
    def _timer_due(self) -> float:
        return self._pauses.deadline if self._pauses.active else self._flow.deadline

    def take_entries(self) -> list[Entry]:
        """The record's new entries. Note `match.seq` now, and pass it to `saved` afterwards."""
        entries, self.match.unsaved = self.match.unsaved, []
        return entries

    def saved(self, seq: int, now: float) -> None:
        """Note that the record's first `seq` entries are saved."""
        self._equaliser.saved(seq, now)

    def take_messages(self) -> Messages:
        """The states to deliver now, in order."""
        messages, self._equaliser.outgoing = self._equaliser.outgoing, []
        return messages

    def connect(self, participant: Participant, now: float) -> None:
        """Note that `participant` has connected. Its next state has `last_id` and `rounds`."""
        self.tick(now)
        participant.connected = True
        participant.forget_samples()
        participant.greeted = False
        if participant.kind == "person":
            self._presence_changed(participant)
        else:
            self._publisher.publish(participant, everyone=False)

    def disconnect(self, participant: Participant, now: float) -> None:
        """Note that `participant` has disconnected or stopped answering."""
        self.tick(now)
        participant.connected = False
        if participant.kind == "person":
            self._ready.discard(participant)
            self._presence_changed(participant)

    def measure(self, participant: Participant, round_trip: float) -> None:
        """Take one more sample of a participant's round trip."""
        before = participant.ping
        participant.measure(round_trip)
        if participant.ping != before:
            self._equaliser.rebalance()

    def set_storage_trouble(self, trouble: bool, now: float) -> None:
        """Hold play while entries can't be saved."""
        self.tick(now)
        self._pauses.change("storage" if trouble else None, "storage")
        self._publisher.publish()

    def set_loading(self, seat: int, loading: bool, now: float) -> None:
        """The first deal waits for a bot that is loading."""
        bot = self.participant_at(seat)
        if self._flow.status == "waiting" and bot.loading != loading:
            self.tick(now)
            bot.loading = loading
            self._begin_if_ready()
            self._publisher.publish()

    def note_stand_in(self, seat: int, now: float) -> None:
        """Another bot has taken over from the one in `seat`. This counts once cards are dealt."""
        if self.game.round and not self.game.finished and seat not in self.match.stood_in:
            self.tick(now)
            self.match.note(STAND_IN, seat=seat, on=True)
            self._publisher.publish()

    def submit(
        self, participant: Participant, command_id: int, command: Command, now: float
    ) -> None:
        """Take a command. Exactly one state for `participant` will carry its answer."""
        self.queue(participant, command_id, command, now)
        self.tick(now)

    def queue(
        self, participant: Participant, command_id: int, command: Command, now: float
    ) -> None:
        """Like `submit`, but the work is left to the next `tick`. It still counts as of `now`."""
        self._equaliser.receive(participant, command_id, command, now)

    def tick(self, now: float) -> None:
        """Do all that is due by `now`, each thing at its own time, however late the call is."""
        match, equaliser = self.match, self._equaliser
        while (timer := self._timer_due) <= now or equaliser.due <= now:
            if held := equaliser.next_command(min(timer, now)):
                participant, (at, command_id, command) = held
                match.now = max(match.now, at)
                self._handle(participant, command_id, command)
            elif timer <= now:
                match.now = max(match.now, timer)
                self._expire()
            else:
                equaliser.release(now)
        match.now = now

    def _expire(self) -> None:
        if self._pauses.active:
            self._pauses.expire()
        elif self._flow.should_sleep():
            self._pauses.change("asleep")
        else:
            self._flow.expire()
        self._claim_if_automatic()
        self._publisher.publish()

    def _presence_changed(self, participant: Participant | None) -> None:
        self._publisher.presence_changed()
        self._equaliser.rebalance()
        if participant:
            self._flow.presence_changed(participant)
        self._begin_if_ready()
        if participant and participant.connected:
            self._flow.last_activity = self.match.now
            self._pauses.change(None, "asleep")
        else:
            self._pauses.change()
        self._claim_if_automatic()
        self._publisher.publish()

    def _claim_if_automatic(self) -> None:
        for person in self._people if self._pace.claims_by_itself else ():
            if person.connected and self._pauses.may_claim(person):
                self._carry_out_table_command(person, Claim(person.seats[0]), None)

    def _begin_if_ready(self) -> None:
        is_ready = self._flow.status == "waiting" and self._ready.issuperset(self._people)
        if is_ready and not any(each.loading for each in self.participants):
            self.match.begin()
            self._flow.enter()
            self._pauses.change()

    def _handle(self, participant: Participant, command_id: int, command: Command) -> None:
        if command_id <= participant.last_id:
            self._publisher.publish(participant, participant.recall(command_id), everyone=False)
            return
        participant.last_id = command_id
        is_person = participant.kind == "person"
        changed = is_person and self._note_activity(participant)
        try:
            self._carry_out(participant, command, command_id if is_person else None)
            answer = Answer(command_id, True)
        except CommandRefused as refusal:
            answer = Answer(command_id, False, refusal.code, refusal.margin, refusal.lock)
        except IllegalAction as error:
            answer = Answer(command_id, False, error.code)
        participant.answers.append(answer)
        self._publisher.publish(participant, answer, everyone=answer.ok or changed)

    def _note_activity(self, participant: Participant) -> bool:
        """Note that a person is present, which wakes the table or ends a stand-in's duty.

        Returns whether anything changed that the others should be told.
        """
        seq = self.match.seq
        self._flow.note_activity(participant)
        if self._pauses.active and "asleep" in self._pauses.causes:
            self._pauses.change(None, "asleep")
            return True
        return seq != self.match.seq

    def _carry_out(
        self, participant: Participant, command: Command, command_id: int | None
    ) -> None:
        off_duty = participant.kind == "stand_in" and not participant.connected
        if command.seat not in participant.seats or off_duty:
            raise CommandRefused("not_your_seat")
        if self.game.finished:
            raise CommandRefused("match_over")
        if type(command) in _TABLE_COMMANDS:
            self._carry_out_table_command(participant, command, command_id)
        elif self._pauses.active:
            raise CommandRefused("paused")
        elif self._flow.status == "waiting":
            raise CommandRefused("wrong_phase")
        else:
            self._flow.act(participant, command, command_id)  # type: ignore[arg-type]

    def _carry_out_table_command(
        self, participant: Participant, command: Command, command_id: int | None
    ) -> None:
        match command:
            case Ready() if self._flow.status == "waiting":
                if self._takes_entropy:
                    self.match.entropy[participant.seats[0]] = command.entropy
                if participant.connected:
                    self._ready.add(participant)
                self._begin_if_ready()
            case Ready():
                self._flow.ready(participant)
            case Pause() if len(self._people) == 1 and self._flow.status != "waiting":
                self._pauses.change("asked")
            case Pause(ask=True) if self._flow.status != "waiting":
                self._pauses.ask(participant)
            case Resume():
                self._pauses.resume()
            case Resign():
                self._resign(command, command_id)
            case Claim() if self._pauses.may_claim(participant):
                self.match.note(CLAIM, seat=command.seat)
                self._resign(Resign(1 - command.seat), None)
            case _:
                raise CommandRefused("not_allowed")

    def _resign(self, resign: Resign, command_id: int | None) -> None:
        self.match.apply(resign, command_id)
        self._flow.enter()
        self._pauses.change()
