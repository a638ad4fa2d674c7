"""The function under `spitsplit join`."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from ..bot_seat import BotSeat
from ..bots import Bot, UnknownBot
from ..own_bots.checked import CheckedBot
from ..own_bots.games import declared_games
from ..own_bots.loading import load_class
from ..own_bots.naming import check_name, seat_bot
from ._api import Api, new_session
from ._errors import JoinError
from ._links import table_link
from ._player import Played, Player
from ._seating import sit_down
from ._threads import CallersThread

log = logging.getLogger(__package__)
T = TypeVar("T")

# With " (bot)" after it, this is as long as a server lets a name be.
_NAME_LENGTH = 18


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
    if not (isinstance(bot, str) or (isinstance(bot, type) and issubclass(bot, Bot))):
        raise TypeError(f"bot must be a name or a subclass of Bot, not {bot!r:.60}")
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
        await caller.call(lambda: check_game(bot, game))

    async def attend() -> None:
        async with new_session() as session:
            api = Api(session, server, secret)
            shown = default_name(bot) if name is None else name
            info = await sit_down(api, table, shown, check_bot)
            log.info("Took seat %d at a table of %s.", info.you[0], info.game.title())
            await _Visitor(api, info.id, bot, caller, wants_more).visit()

    caller.run(attend())
    return played


def default_name(bot: str | type[Bot[Any]]) -> str:
    """People should know that they face a program."""
    own = bot.rpartition(":")[2] if isinstance(bot, str) else bot.__name__
    return f"{own[:_NAME_LENGTH]} (bot)"


def check_game(bot: str | type[Bot[Any]], game: str) -> None:
    """Raise UnknownBot unless `bot` plays `game`. An own bot that names no games plays all."""
    if isinstance(bot, str):
        check_name(bot, game)
        if ":" not in bot:
            return
        bot = load_class(bot)
    games = declared_games(bot)
    if games and game not in games:
        plays = " and ".join(map(str.title, games))
        raise UnknownBot(f"{bot.__name__} plays {plays}, and this is a table of {game.title()}")


def _new_seat(bot: str | type[Bot[Any]], game: str, seat: int) -> BotSeat:
    check_game(bot, game)
    seed = secrets.randbits(64)
    if isinstance(bot, str):
        return BotSeat(seat_bot(bot, game, seat, seed), seat)
    return BotSeat(CheckedBot(bot, seat, seed), seat)


class _Visitor(Player):
    """A player whose bot runs in the caller's thread, and who leaves as a polite person would."""

    def __init__(
        self,
        api: Api,
        table_id: str,
        bot: str | type[Bot[Any]],
        caller: CallersThread,
        wants_more: Callable[[Played], bool],
    ) -> None:
        super().__init__(api, table_id, lambda game, seat: _new_seat(bot, game, seat))
        self._kind = bot
        self._caller = caller
        self._wants_more = wants_more
        self._leaving = False

    async def visit(self) -> None:
        async with self.connected():
            try:
                await self.play()
            except JoinError:
                raise
            except (Exception, asyncio.CancelledError) as error:
                # A bot that has failed doesn't resign, since it may be mended and come back.
                self._leaving = True
                await self.leave(resign=isinstance(error, asyncio.CancelledError))
                raise

    async def call(self, work: Callable[[], T]) -> T:
        return await self._caller.call(work)

    async def plays(self, game: str) -> bool:
        try:
            await self.call(lambda: check_game(self._kind, game))
        except UnknownBot:
            return False
        return True

    async def finished(self, played: Played) -> None:
        self.done = not await self.call(lambda: self._wants_more(played))
        if not (self.done or self._leaving):
            log.info("Ready for a rematch.")
