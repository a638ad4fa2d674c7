"""What every route can reach."""

from collections import Counter
from random import SystemRandom

from aiohttp import web

from ..party.waits import Waits
from ..rooms.dealer import Dealer
from ..rooms.refusal import Refusal
from ..rooms.settings import RoomSettings
from ..store.store import Store
from .database import Database
from .http.allowance import Allowance, SharedAllowance
from .live.open_rooms import OpenRooms
from .live.outbox import Outbox
from .parties.open_parties import OpenParties
from .settings import EMOTES, EMOTES_MS, Settings
from .workers.host_bots import HostBots
from .workers.workers import Workers


class Context:
    """One server's settings, store, live tables and limits."""

    def __init__(self, settings: Settings, store: Store) -> None:
        limits = settings.limits
        self.settings = settings
        self.store = store
        self.database = Database(store)
        self.workers = Workers()
        self.host_bots = HostBots(settings)
        self.dealer = Dealer(SystemRandom(), settings.seed)
        for_rooms = RoomSettings(
            self.dealer,
            limits.watchers,
            settings.tempo,
            settings.equalise,
            settings.typed_names,
            self.host_bots,
        )
        self.rooms = OpenRooms(settings, for_rooms, self.database, self.workers.bots.run_surely)
        waits = Waits().quickened(settings.tempo)
        self.parties = OpenParties(self.database, self.rooms, self.dealer, waits)
        self.outbox = Outbox()
        self.sockets: Counter[str] = Counter()
        """How many each address has open."""
        self.new_tables = SharedAllowance(
            limits.player_tables,
            limits.address_tables,
            "too_many_tables",
            "too many new tables: wait a minute",
        )
        self.wrong_codes = SharedAllowance(
            limits.player_codes,
            limits.address_codes,
            "too_many_codes",
            "too many wrong codes: wait a minute, or use the link",
        )
        self.imported_mb = SharedAllowance(
            limits.player_imports,
            limits.address_imports,
            "too_many_imports",
            "too many imports: wait a few minutes",
        )
        self.emotes = Allowance(EMOTES, EMOTES_MS)
        self.importing: dict[str, int] = {}
        """The size of the file that each player is importing now."""

    async def finished_record(self, match_id: str) -> bytes:
        """A match's record, or a Refusal that doesn't tell an unfinished match from none."""
        record = await self.database.run(self.store.record, match_id)
        if record is None:
            raise Refusal(404, "not_found", "no finished match has that id")
        return record

    async def close(self) -> None:
        """Pause and save every table, and stop."""
        self.parties.close()
        await self.rooms.close()
        self.workers.close()
        self.database.close()


CONTEXT = web.AppKey("context", Context)


def context(request: web.Request) -> Context:
    return request.app[CONTEXT]
