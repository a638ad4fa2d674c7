"""What all the rooms of one server have in common."""

from functools import cached_property

from msgspec import Struct

from ..table.pace import Pace
from .dealer import Dealer
from .hosted_seat import HostBots, Offered


class RoomSettings(Struct, frozen=True, dict=True):
    """`watchers` is the most at one table. Tests change `tempo`, which multiplies every wait."""

    dealer: Dealer
    watchers: int = 50
    tempo: float = 1.0
    equalise: bool = True
    typed_names: bool = False
    host_bots: HostBots | None = None

    @property
    def offered(self) -> Offered:
        return self.host_bots.games if self.host_bots else {}

    @cached_property
    def pace(self) -> Pace:
        return Pace().quickened(self.tempo)
