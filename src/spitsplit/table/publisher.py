"""Makes the states that a table sends. No other part of the table builds one."""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from .equaliser import Equaliser
from .flow import Flow
from .match import Match
from .messages import Answer, State
from .participant import Participant
from .pauses import Pauses


class Publisher:
    """Gives each participant a state with only the views of its own seats, through the equaliser.

    `ready` is the table's set of people who are ready for the first deal. It is only read here.
    """

    def __init__(
        self,
        match: Match,
        flow: Flow,
        pauses: Pauses,
        participants: Sequence[Participant],
        equaliser: Equaliser,
        ready: Set[Participant],
    ) -> None:
        self._match = match
        self._flow = flow
        self._pauses = pauses
        self._participants = participants
        self._equaliser = equaliser
        self._ready = ready
        self._away: tuple[int, ...] | None = None
        self._rounds_sent = match.game.results

    def presence_changed(self) -> None:
        """Work out again which seats the states should list as away."""
        away = (each for each in self._participants if each.kind == "person" and not each.connected)
        self._away = tuple(seat for person in away for seat in person.seats) or None

    def publish(
        self, to: Participant | None = None, answer: Answer | None = None, everyone: bool = True
    ) -> None:
        """Make a state for `everyone`, or only for `to`. The state for `to` carries `answer`."""
        game = self._match.game
        common = self._common_state()
        for participant in self._participants:
            if not (participant.connected and (everyone or participant is to)):
                continue
            # Watchers have no seat, and get the spectator's view.
            state = replace(common, views=tuple(map(game.view, participant.seats or (None,))))
            if participant is to:
                state.answer = answer
            if not participant.greeted:
                participant.greeted = True
                state.last_id, state.rounds = participant.highest_id, game.results
            if self._pauses.active:
                self._pauses.describe(state, participant)
            self._equaliser.send(participant, state, self._match.now)

    def _common_state(self) -> State:
        """The part of the state that is the same for all participants."""
        match, status = self._match, self._flow.status
        state = State(status, match.seq, (), match.happened or None)
        match.happened = ()
        state.away = self._away
        match.automatic.describe(state)
        if match.game.results is not self._rounds_sent:
            state.rounds = self._rounds_sent = match.game.results
        if status == "over" and (result := match.result):
            state.result, state.seeds = result, match.seeds()
            state.resigned = None if result.ending == "played" else result.outcomes.index("loss")
            state.claimed = result.ending == "away" or None
        elif status == "waiting":
            state.ready = self._ready_seats()
        elif not self._pauses.active:
            self._flow.describe(state)
            if self._pauses.asking:
                state.pause_offer = self._pauses.offer()
        if match.stood_in:
            bots = (each.seats[0] for each in self._participants if each.kind == "bot")
            replaced = match.stood_in.intersection(bots)
            state.stand_ins = tuple(sorted(replaced.union(state.stand_ins or ()))) or None
        return state

    def _ready_seats(self) -> tuple[int, ...] | None:
        ready = (each for each in self._participants if each.kind == "bot" or each in self._ready)
        seats = (seat for each in ready if not each.loading for seat in each.seats)
        return tuple(sorted(seats)) or None
