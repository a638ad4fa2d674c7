"""Says what went wrong in somebody's own bot."""

import traceback
from pathlib import Path

from ..rules import SpitSplitError

_OUR_CODE = Path(__file__).parent.parent


class BotFailed(SpitSplitError):
    """A bot that could not be loaded, raised an exception or broke the rules."""


def described(error: BaseException) -> str:
    """An exception on one line, with the last place in the bot's own code that it passed."""
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if (path := Path(frame.filename)).is_relative_to(Path.cwd())
        and not (path.is_relative_to(_OUR_CODE) or "site-packages" in path.parts)
    ]
    text = f"{type(error).__name__}: {error!s:.200}".removesuffix(": ")
    return (
        f"{text} ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else text
    )
