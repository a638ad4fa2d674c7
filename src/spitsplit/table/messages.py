"""The commands that a table takes and the states that it sends. See docs/protocol.md."""

from typing import Annotated, Any, Literal, TypeAlias, final

from msgspec import Meta, Struct

from ..records import MatchResult
from ..rules import Action, Resign, View


class _Request(Struct, frozen=True, tag_field="type", tag=str.lower):
    seat: int


class Ready(_Request, frozen=True):
    """Deal, or go on to the next round."""

    entropy: Annotated[str, Meta(pattern=r"\A([0-9a-fA-F]{16,64})?\Z")] = ""


@final
class Press(_Request, frozen=True):
    """Ask for a spit."""


class Pause(_Request, frozen=True):
    """Pause the match. Where other devices play, a person can only `ask` for a pause."""

    ask: bool = False


class Resume(_Request, frozen=True):
    """End or decline a pause, wake the table, or send a stand-in away."""


class Claim(_Request, frozen=True):
    """Take the win from a player who stayed away."""


Command: TypeAlias = Action | Resign | Ready | Press | Pause | Resume | Claim

Status: TypeAlias = Literal[
    "waiting", "countdown", "playing", "steady", "taking", "round_over", "paused", "over"
]
PauseReason: TypeAlias = Literal["asked", "away", "asleep", "storage"]


class Answer(Struct, frozen=True, omit_defaults=True):
    """The one answer to a command."""

    id: int
    ok: bool
    code: str | None = None
    margin: int | None = None
    lock: int | None = None


class Countdown(Struct, frozen=True):
    """Time left until a spit, or until a pause ends."""

    reason: str
    ms: int


class SlowWarning(Struct, frozen=True):
    """Who is holding up play, and the time left until the time-out."""

    seats: tuple[int, ...]
    ms: int


class Paused(Struct, frozen=True, omit_defaults=True):
    """Why play has stopped."""

    reason: PauseReason
    claim_ms: int | None = None


class PauseOffer(Struct, frozen=True):
    """Who has asked for a pause, and the time left for the others to agree."""

    seats: tuple[int, ...]
    ms: int


class Seeds(Struct, frozen=True):
    """The values from which every shuffle of the match was computed."""

    commitment: str
    entropy: tuple[str, ...]
    seed: str


class State(Struct, omit_defaults=True, tag_field="type", tag="state"):
    """The position as one participant may see it."""

    status: Status
    seq: int
    views: tuple[View, ...]
    events: tuple[Any, ...] | None = None
    answer: Answer | None = None
    last_id: int | None = None
    rounds: tuple[Any, ...] | None = None
    countdown: Countdown | None = None
    pressed: tuple[int, ...] | None = None
    warning: SlowWarning | None = None
    pause: Paused | None = None
    away: tuple[int, ...] | None = None
    ready: tuple[int, ...] | None = None
    stand_ins: tuple[int, ...] | None = None
    resigned: int | None = None
    claimed: bool | None = None
    seeds: Seeds | None = None
    result: MatchResult | None = None
    take_ms: int | None = None
    auto_take: bool | None = None
    stand_in_moves: tuple[int, ...] | None = None
    pause_offer: PauseOffer | None = None
    # These two are set only in a message, whose views can't hold them. See wire.py.
    handicap: int | None = None
    exact_scores: tuple[str, ...] | None = None
