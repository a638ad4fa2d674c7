"""The built-in bots by name. Names may come from the network, so nothing here imports by name."""

import re
from typing import Any

from ..rules import GAMES, RulesError, SpitSplitError
from ._base import DEFAULT_MEDIAN_MS, Bot, seeded
from ._levels import LEVELS, LevelBot
from ._race import ExpertBot, RandomBot
from ._split import SPLIT_BOTS, STAND_IN_BOT

_TIMED = {"random": RandomBot, "expert": ExpertBot}
# Any slower, and a bot would often run into the table's time-out.
MEDIANS = range(50, 5001)


class UnknownBot(SpitSplitError, ValueError):
    """A name that is no bot of the game in question."""


def bot_names(game: str) -> tuple[str, ...]:
    """The ladder of opponents for `game`, weakest first."""
    if game not in GAMES:
        raise RulesError(f"unknown game {game!r:.40}; the games are {', '.join(GAMES)}")
    return tuple(SPLIT_BOTS if game == "split" else LEVELS)


def stand_in_for(game: str, seed: int) -> Bot[Any]:
    """The bot that takes over from a host's bot that has failed."""
    return make_bot(STAND_IN_BOT if game == "split" else "level3", game, seed)


def make_bot(name: str, game: str, seed: int | str | None = None) -> Bot[Any]:
    """A built-in bot for one match of `game`. The same seed gives the same play.

    Besides `bot_names(game)`, Spit and Speed have `random` and `expert`, each with an optional
    median reaction time in milliseconds: `random@900`.
    """
    names = bot_names(game)
    if name in names:
        if game == "split":
            return seeded(SPLIT_BOTS[name], seed)
        return LevelBot(LEVELS[name], seed)
    kind, at, median = name.partition("@")
    if game == "split" or kind not in _TIMED:
        choices = names if game == "split" else (*names, *_TIMED, "random@MS", "expert@MS")
        raise UnknownBot(f"{game} has no bot {name!r:.40}; its bots are {', '.join(choices)}")
    if at and not (re.fullmatch("[0-9]{1,4}", median) and int(median) in MEDIANS):
        raise UnknownBot(
            f"the reaction time in {name!r:.40} must be a whole number of milliseconds "
            f"from {MEDIANS[0]} to {MEDIANS[-1]}"
        )
    return _TIMED[kind](int(median) if at else DEFAULT_MEDIAN_MS, seed)
