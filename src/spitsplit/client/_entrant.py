"""The bot that has been given to `join`: which games it plays, and a new one for each match."""

import secrets
from functools import partial
from typing import Any

from ..bot_seat import BotSeat
from ..bots import Bot, UnknownBot
from ..own_bots.checked import CheckedBot
from ..own_bots.games import declared_games, games_passed, titles, try_out
from ..own_bots.loading import load_class
from ..own_bots.naming import check_name, seat_bot
from ..rules import GAMES

# With " (bot)" after it, this is as long as a server lets a name be.
_NAME_LENGTH = 18


class Entrant:
    """A bot's name or class. `check` and `new_seat` run the bot's own code."""

    def __init__(self, bot: str | type[Bot[Any]]) -> None:
        if not (isinstance(bot, str) or (isinstance(bot, type) and issubclass(bot, Bot))):
            raise TypeError(f"bot must be a name or a subclass of Bot, not {bot!r:.60}")
        self._bot = bot
        self._title = bot.rpartition(":")[2] if isinstance(bot, str) else bot.__name__
        self._checked: set[str] = set()

    @property
    def default_name(self) -> str:
        """People should know that they face a program."""
        return f"{self._title[:_NAME_LENGTH]} (bot)"

    def check(self, game: str) -> None:
        """Raise UnknownBot unless it plays `game`. An own bot that names no games is tried."""
        if game in self._checked:
            return
        bot = self._bot
        if isinstance(bot, str):
            check_name(bot, game)
            if ":" not in bot:
                return
            bot = load_class(bot)
        if not (games := declared_games(bot)):
            self._try(game)
        elif game not in games:
            plays = titles(games)
            raise UnknownBot(f"{self._title} plays {plays}, and this is a table of {game.title()}")
        self._checked.add(game)

    def new_seat(self, game: str, seat: int) -> BotSeat:
        self.check(game)
        seed = secrets.randbits(64)
        if isinstance(self._bot, str):
            return BotSeat(seat_bot(self._bot, game, seat, seed), seat)
        return BotSeat(CheckedBot(self._bot, seat, seed), seat)

    def _try(self, game: str) -> None:
        try_at = partial(try_out, partial(CheckedBot, self._bot, 1, 1))
        trial = try_at(game)
        if not trial.failure:
            return
        # As on a server, a bot that began to play is let in if it does no better elsewhere.
        others = [try_at(other) for other in GAMES if other != game and trial.moves]
        if game not in games_passed([trial, *others]):
            why = f"{self._title} failed a trial of {game.title()}: {trial.failure}"
            raise UnknownBot(why) from trial.failure
