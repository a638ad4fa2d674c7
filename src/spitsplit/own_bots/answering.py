"""The process of one host's bot at one seat. `server/workers/bot_process.py` is the other end.

It reads pickled views from standard input, and answers each with a line of JSON on standard output.
If the bot overruns its time or crashes Python, `faulthandler` writes the stack there instead and
ends the process. That needs no Python to run, so it also stops a bot whose server has been killed.
"""

import faulthandler
import json
import os
import pickle
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from ..rules import SpitSplitError
from .checked import CheckedBot
from .games import declared_games
from .loading import load_class

_MOST_BYTES = 4 * 2**30
_NICENESS = 5


def _answer(views: BinaryIO, replies: TextIO) -> None:
    name, seat, seed, loading_seconds, seconds = pickle.load(views)

    def reply(**fields: object) -> None:
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(fields), file=replies, flush=True)

    try:
        faulthandler.dump_traceback_later(loading_seconds, exit=True, file=replies)
        bot = CheckedBot(name, seat, seed)
        reply(games=declared_games(load_class(name)))
        while True:
            view = pickle.load(views)
            faulthandler.dump_traceback_later(seconds, exit=True, file=replies)
            action = bot.choose(view)
            reply(action=view.legal_actions().index(action), ms=bot.reaction_ms(view, action))
    except EOFError:
        pass  # The match is over, or the server has gone.
    except SpitSplitError as error:
        reply(
            failure=str(error), stack="".join(traceback.format_exception(error.__cause__ or error))
        )
    except BaseException as error:
        reply(failure=f"{name} raised {error!r:.200}", stack=traceback.format_exc())


def _give_way() -> None:
    """Let the server have the machine first, and be the one to go if memory runs out."""
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            os.nice(_NICENESS)
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    if sys.platform == "linux":
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def _main() -> None:
    # The pipes move out of the bot's way: it reads nothing, and prints to standard error.
    views, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable(replies)
    _give_way()
    try:
        _answer(views, replies)
    finally:
        os._exit(0)  # A thread that the bot has left running must not keep the process alive.


if __name__ == "__main__":
    _main()
