"""Finds the bot that a command line names, whether it is built in or the user's own."""

import os
from typing import Any

from ..bots import Bot, UnknownBot, make_bot
from .checked import CheckedBot, load_in_time


def check_name(name: str, game: str) -> None:
    """Raise UnknownBot or BotFailed now, rather than in the first match."""
    if ":" in name:
        load_in_time(name)
        return
    try:
        make_bot(name, game)
    except UnknownBot as error:
        module_name = name.removesuffix(".py")
        if os.path.isfile(f"{module_name}.py"):
            raise UnknownBot(f"name the bot's class too, as in {module_name}:MyBot") from None
        module_name, _, class_name = name.rpartition(".")
        if class_name.isidentifier() and class_name[0].isupper():
            own = f"{module_name or 'my_module'}:{class_name}"
            raise UnknownBot(f"{error}; name your own with a colon, as {own:.80}") from None
        raise


def seat_bot(name: str, game: str, seat: int, seed: int) -> Bot[Any]:
    """The bot for `seat` in the match with `seed`: a built-in one, or `my_module:MyBot`."""
    if ":" in name:
        return CheckedBot(name, seat, seed)
    return make_bot(name, game, f"{seed}:{seat}")
