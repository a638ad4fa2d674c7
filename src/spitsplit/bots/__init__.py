"""Computer players, and the class to write your own from."""

from ._base import Bot
from ._registry import UnknownBot, bot_names, make_bot

__all__ = ["Bot", "UnknownBot", "bot_names", "make_bot"]
