"""The function under `spitsplit join`."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, SupportsIndex, TypeVar

from ..bots import Bot, UnknownBot
from ..own_bots.errors import BotFailed
from ..table.messages import State
from ._api import Api, new_session
from ._entrant import Entrant
from ._errors import JoinError
from ._links import table_link
from ._messages import News, TableInfo
from ._player import Played, Player
from ._seating import sit_down
from ._socket import CutOff
from ._threads import CallersThread

log = logging.getLogger(__package__)
T = TypeVar("T")

_SEAT_KEPT = "its seat is kept, so you can mend it and join again"
_NO_SECRET = "it needs a new table, since only a join with a secret can come back to its seat"


def join(
    link: str,
    bot: str | type[Bot[Any]],
    *,
    name: str | None = None,
    matches: int | None = None,
    secret: str | None = None,
    on_played: Callable[[Played], object] | None = None,
) -> list[Played]:
    """Seat `bot` at the table of `link`, and return the matches that it played there.

    `bot` is a name, as in `spitsplit simulate`, or a class. It plays `matches` matches, or until
    the table closes, and `on_played` is told of each. A later call with the same `secret` gets the
    same seat. Both the bot and `on_played` run in your thread.

    Raises JoinError if there is no playing at that table, UnknownBot if the bot does not play its
    game, and another SpitSplitError if the bot fails.
    """
    if not isinstance(link, str):
        raise TypeError(f"link comes first, and must be a string, not {link!r:.60}")
    if not isinstance(matches, SupportsIndex | None):
        raise TypeError(f"matches must be a whole number or None, not {matches!r:.60}")
    return play_at(link, Entrant(bot), name, matches, secret, on_played)


def play_at(
    link: str,
    bot: Entrant,
    name: str | None,
    matches: int | None,
    secret: str | None,
    on_played: Callable[[Played], object] | None,
    on_seated: Callable[[], object] | None = None,
) -> list[Played]:
    """`join`, for a caller that needs to know when the seat has been taken."""
    if matches is not None and matches < 1:
        raise ValueError(f"matches must be at least 1, not {matches}")
    server, table = table_link(link)
    caller, played = CallersThread(), list[Played]()

    def wants_more(result: Played) -> bool:
        played.append(result)
        if on_played:
            on_played(result)
        return len(played) != matches

    async def check_bot(game: str) -> None:
        await caller.call_bot(lambda: bot.check(game))

    async def attend() -> None:
        async with new_session() as session:
            api = Api(session, server, secret)
            shown = bot.default_name if name is None else name
            info = await sit_down(api, table, shown, check_bot)
            if on_seated:
                await caller.call(on_seated)
            log.info("Took seat %d at a table of %s.", info.you[0], info.game.title())
            await _Visitor(api, info.id, bot, caller, wants_more).visit(secret is not None)

    caller.run(attend())
    return played


def check_game(bot: Entrant, game: str) -> None:
    """`bot.check`, with a warning if the bot hangs."""
    caller = CallersThread()
    caller.run(caller.call_bot(lambda: bot.check(game)))


class _Visitor(Player):
    """A player whose bot runs in the caller's thread, and who leaves as a polite person would."""

    def __init__(
        self,
        api: Api,
        table_id: str,
        bot: Entrant,
        caller: CallersThread,
        wants_more: Callable[[Played], bool],
    ) -> None:
        super().__init__(api, table_id, bot.new_seat)
        self._entrant = bot
        self._caller = caller
        self._wants_more = wants_more
        self._leaving = False
        self._last_note: str | None = None
        self._company: set[int] = set()

    async def visit(self, can_return: bool) -> None:
        async with self.connected():
            try:
                await self.play()
            except JoinError:
                raise
            except (Exception, asyncio.CancelledError) as error:
                # A bot that has failed doesn't resign, since it may be mended and come back.
                self._leaving = True
                freed = await self.leave(resign=isinstance(error, asyncio.CancelledError))
                if isinstance(error, BotFailed) and not freed:
                    way_back = _SEAT_KEPT if can_return else _NO_SECRET
                    raise BotFailed(f"{error}; {way_back}") from error.__cause__
                raise

    def arrived(self, news: News | CutOff) -> None:
        if isinstance(news, State):
            note = _note(news, self._caller.is_stuck)
            if note and note != self._last_note:
                log.warning(note)
            self._last_note = note
        elif isinstance(news, TableInfo):
            here = {at for at, seat in enumerate(news.seats) if seat.here and at not in news.you}
            for seat in sorted(self._company - here - set(news.you)):
                log.info("The player in seat %d has left the table.", seat)
            self._company = here
        elif isinstance(news, CutOff):
            self._company = set()

    async def call(self, work: Callable[[], T]) -> T:
        return await self._caller.call_bot(work)

    async def plays(self, game: str) -> bool:
        try:
            await self.call(lambda: self._entrant.check(game))
        except UnknownBot:
            return False
        return True

    async def finished(self, played: Played) -> None:
        self.done = not await self._caller.call(lambda: self._wants_more(played))
        if not (self.done or self._leaving):
            log.info("Ready for a rematch.")


def _note(state: State, is_stuck: bool) -> str | None:
    """What the table has done without the bot, if anything."""
    seat = state.views[0].seat if state.views else None
    if state.claimed and state.resigned == seat:
        return "The opponent has claimed the win, since the bot was away."
    if state.status == "over":
        return "The match has ended while the bot is still busy." if is_stuck else None
    if seat in (state.stand_ins or ()):
        return "A stand-in is playing the bot's seat until the bot answers."
    return None
