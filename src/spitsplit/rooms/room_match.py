"""One match in a room: its table and bots, and what of it is still to be saved."""

from collections.abc import Callable, Sequence
from random import Random

from ..bot_seat import BotSeat
from ..bots import STAND_IN_BOT, make_bot, stand_in_for, thinks_long
from ..records import Player, decode_entry, encode_entry, encode_header, is_own_bot
from ..rules import build_game
from ..table.match import Script
from ..table.table import Table
from . import handicaps, seating
from .bot_table import BotTable
from .guides import guide_for
from .hosted_seat import HostedSeat
from .model import MatchEnd, MatchRow, TableRow, Write
from .party_table import party_pace
from .settings import RoomSettings
from .thinking import Job, ThinkingSeat


class RoomMatch(BotTable):
    """The current match of `row`. If it has begun, `lines` are its record, `idle` ms old."""

    def __init__(
        self,
        row: TableRow,
        settings: RoomSettings,
        hand_out: Callable[[Job], None],
        now: float,
        lines: Sequence[bytes] = (),
        idle: float = 0,
    ) -> None:
        assert row.current
        self.id, seed = row.current.id, row.current.seed
        guide = guide_for(row.game) if row.guide else None
        table = Table(
            build_game(row.game, len(row.seats), row.rules),
            [seat.player for seat in row.seats],
            seed=seed,
            now=now,
            pace=party_pace(settings.pace) if row.party else settings.pace,
            equalise=settings.equalise,
            relaxed=row.relaxed,
            history=[decode_entry(line, row.game) for line in lines],
            idle=idle,
            script=Script(guide.shuffler(), guide.prelude) if guide else None,
            takes_entropy=not row.daily,
        )

        def hosted_seat(name: str, seat: int, chance: Random) -> HostedSeat:
            bots, running = settings.host_bots, None
            is_done = seat in table.match.stood_in or table.game.finished
            if bots and not is_done:
                if row.game in bots.games.get(name, ()):
                    running = bots.new_bot(name, seat, chance.getrandbits(64))
                else:
                    bots.note_missing(name)
            stand_in = stand_in_for(row.game, chance.getrandbits(64))
            return HostedSeat(
                running, stand_in, seat, hand_out, tempo=settings.tempo, patient=row.relaxed
            )

        def bot_for(seat: int) -> BotSeat:
            name = row.seats[seat].bot or STAND_IN_BOT
            chance = Random(f"{seed} {seat} {len(lines)}")
            if is_own_bot(name):
                return hosted_seat(name, seat, chance)
            if thinks_long(name, row.game):
                return ThinkingSeat(name, seat, hand_out, settings.tempo, chance)
            bot = make_bot(name, row.game, chance.getrandbits(64))
            return BotSeat(bot, seat, tempo=settings.tempo, patient=row.relaxed)

        machines = (each for each in table.participants if each.kind in ("bot", "stand_in"))
        super().__init__(table, {each: bot_for(each.seats[0]) for each in machines})
        self._hosted = [bot for bot in self._bots.values() if isinstance(bot, HostedSeat)]
        self._follow_hosted(now)

    def tick(self, now: float) -> None:
        self._follow_hosted(now)
        super().tick(now)
        if self.table.game.finished:
            self.close()

    def close(self) -> None:
        """End the processes of the host's bots."""
        for bot in self._hosted:
            bot.close()

    def _follow_hosted(self, now: float) -> None:
        """Tell the table which of the host's bots are still loading, and which have failed."""
        for bot in self._hosted:
            self.table.set_loading(bot.seat, bot.loading, now)
            if bot.failed:
                self.table.note_stand_in(bot.seat, now)
            bot.catch_up(now)

    def fill(self, write: Write, row: TableRow) -> TableRow:
        """Put the unsaved entries into `write`. Returns `row` as the match has changed it."""
        entries = self.table.take_entries()
        game, match = self.table.game, self.table.match
        write.match, write.seq = self.id, match.seq - len(entries)
        write.lines = list(map(encode_entry, entries))
        if write.seq == 0:
            row = seating.dealt(row, self.id)
            players = [Player(seat.name or seat.bot or "", seat.bot) for seat in row.seats]
            header = encode_header(game.name, game.rules, players)
            write.new_match = MatchRow(self.id, header, match.seed, row.seats)
        if result := match.result:  # Nothing is written after the end, so this happens once.
            row = handicaps.after_match(seating.tallied(row, result), result, game)
            write.end = MatchEnd(result, match.played_ms)
        return row
