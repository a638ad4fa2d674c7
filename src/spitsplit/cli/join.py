"""`spitsplit join`: a bot at a real table."""

import sys
from contextlib import redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from ..rules import RulesError, SplitView, new_game
from .errors import BadInput, BadUsage, harmless
from .score import show_points

if TYPE_CHECKING:
    from ..client import Played

_BOT = "Your own, as my_module:MyBot or bots/mine.py:MyBot, or a built-in one, such as level5."
_NEW = "Make a table of this game for two on the server at LINK, and print its invitation."
_OUTCOMES = {"win": "won", "draw": "drew", "loss": "lost"}
# Python's usual 5 ms would be added to each ping several times over while a bot thinks.
_THREAD_SWITCH_SECONDS = 0.0002


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help="The table's invitation link.")],
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help=_BOT)],
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="What others see.", show_default="MyBot (bot)"),
    ] = None,
    matches: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Leave after so many.", show_default="no limit"),
    ] = None,
    new: Annotated[str | None, typer.Option(metavar="GAME", help=_NEW)] = None,
) -> None:
    """Seat a bot at a table on any server, and play until Ctrl-C."""
    # Imported here, so that the other commands start without aiohttp.
    import logging

    from ..bots import UnknownBot
    from ..client import JoinError
    from ..own_bots.errors import BotFailed

    log, results = logging.getLogger("spitsplit.client"), sys.stdout
    notes = logging.StreamHandler()
    log.addHandler(notes)
    log.propagate = False  # A bot may have given the root logger a handler too.
    log.setLevel(logging.INFO)
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints is not a result.
            played = _play(link, bot, name, matches, new, results)
    except (RulesError, UnknownBot) as error:
        raise BadUsage(str(error)) from error
    except (JoinError, BotFailed) as error:
        raise BadInput(str(error)) from error
    finally:
        sys.setswitchinterval(usual_interval)
        log.removeHandler(notes)
        log.propagate = True
    if matches and played < matches:
        raise BadInput(f"only {played} of {matches} matches were played")


def _play(
    link: str, bot: str, name: str | None, matches: int | None, new: str | None, results: TextIO
) -> int:
    from platformdirs import user_state_path

    from .. import client
    from .kept_seats import kept_seat, new_secret

    def show(played: "Played") -> None:
        print(result_line(played), file=results, flush=True)

    entrant, secret = client.Entrant(bot), new_secret()
    name = entrant.default_name if name is None else name
    if new is not None:
        new_game(new)  # This refuses an unknown game.
        client.check_game(entrant, new)
        link = client.new_table(link, new, name, secret)
        print(harmless(link), file=results, flush=True)
    folder = user_state_path("spitsplit", appauthor=False) / "seats"
    with kept_seat(folder, link, bot, secret) as kept:
        on_seated = partial(kept.note_taken, bot)
        return len(client.play_at(link, entrant, name, matches, kept.secret, show, on_seated))


def result_line(played: "Played") -> str:
    """Such as "Split: won against Ada, greedy (203 to 180, 96.5)"."""
    view = played.view
    others = [seat for seat in range(len(played.names)) if seat != view.seat]
    names = ", ".join(played.names[seat] or f"Player {seat + 1}" for seat in others)
    line = harmless(f"{played.game.title()}: {_OUTCOMES[played.outcome]} against {names}")
    if played.resigned is not None:
        return f"{line} (by forfeit)"
    if isinstance(view, SplitView) and view.seat is not None:
        points = [show_points(score, view.rules.target) for score in view.scores]
        return f"{line} ({points[view.seat]} to {', '.join(points[seat] for seat in others)})"
    return line
