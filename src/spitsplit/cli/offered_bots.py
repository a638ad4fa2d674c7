"""The bots that `serve --bot` names: trying them at the start, and telling the host about them."""

import re
import threading
from urllib.parse import quote

from ..own_bots.errors import BotFailed
from ..own_bots.loading import public_name
from ..own_bots.timing import loading_seconds
from ..records import is_own_bot
from ..server.workers.host_bots import Examined, examine
from .errors import BadInput, BadUsage, complain, harmless

_QUIET_LOADING_SECONDS = 3


def bot_sources(given: list[str], setting: str) -> dict[str, str]:
    """Each bot as the host gave it in `setting`, by the name that visitors see."""
    sources: dict[str, str] = {}
    for source in given:
        if re.search(r":\w+,", source):
            raise BadUsage(f"{setting} takes no commas: give --bot once for each bot")
        name = public_name(source)
        if not is_own_bot(name):
            raise BadUsage(
                f"{setting} must name your own bot as my_module:MyBot or "
                f"bots/mine.py:MyBot, in at most 80 characters besides the folders, "
                f"and {source!r:.90} does not"
            )
        if sources.setdefault(name, source) != source:
            raise BadUsage(
                f"{sources[name]} and {source} would both be called {name}: "
                "rename a file or a class"
            )
    return sources


def try_bot(name: str, source: str, seconds: float) -> Examined:
    waiting = f"Still loading {name}. It gets {loading_seconds(seconds):g} s, and Ctrl-C stops."
    notice = threading.Timer(_QUIET_LOADING_SECONDS, complain, [waiting])
    notice.start()
    try:
        return examine(name, source, seconds)
    except BotFailed as error:
        raise BadInput(" ".join(str(error).split())) from None
    finally:
        notice.cancel()


def print_offer(name: str, examined: Examined, address: str) -> None:
    print(f"{name} is an opponent in {', '.join(map(str.title, examined.games))}.")
    for game in examined.games:
        print(f"  {address}/play/{game}?bot={quote(name, safe=':')}")
    for fault, games in examined.faults.items():
        print(f"  In a trial of {games}, {harmless(' '.join(fault.split()))}")
