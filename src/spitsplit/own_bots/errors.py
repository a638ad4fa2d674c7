"""Says what went wrong in somebody's own bot."""

from ..rules import SpitSplitError
from .places import place_of_error

LEGAL_MOVES = " (legal: "
"""In the message about an illegal move, this begins the list of the legal ones."""


class BotFailed(SpitSplitError):
    """A bot that could not be loaded, raised an exception or broke the rules."""


def described(error: BaseException) -> str:
    """An exception on one line, with the last place in the bot's own code that it passed."""
    text = f"{type(error).__name__}: {error!s:.200}".removesuffix(": ")
    return text + place_of_error(error)
