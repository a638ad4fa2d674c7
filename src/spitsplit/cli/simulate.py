"""`spitsplit simulate`: bots against each other in virtual time."""

import json
import os
import secrets
import sys
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..rules import RulesError, helped_seat
from .errors import BadInput, BadUsage

if TYPE_CHECKING:
    from ..arena.contest import Contest
    from ..arena.series import Share

MAX_PING = 5000
MAX_MATCHES = 10**12
MAX_JOBS = 61  # The most that a pool may have on Windows.
_MATCHES_WORTH_A_PROCESS = 100

_PLAYERS = (
    "The bots, in seat order. Spit and Speed: level1 to level8, random, expert, random@MS, "
    "expert@MS. Split: random, easy, greedy, middle, expert. Your own: my_module:MyBot."
)


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="spit, speed or split.")],
    players: Annotated[str, typer.Option(metavar="A,B[,...]", help=_PLAYERS)],
    matches: Annotated[int, typer.Option(min=1, metavar="N", help="How many to play.")] = 1000,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="The same seed gives the same result.", show_default="any"),
    ] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A house rule, such as layout=four. Repeatable."),
    ] = None,
    handicap: Annotated[
        int, typer.Option(metavar="N", help="Help seat 0 by 1 to 7 steps, or seat 1 by -1 to -7.")
    ] = 0,
    ping: Annotated[
        str | None, typer.Option(metavar="MS,MS", help="Each seat's round trip.")
    ] = None,
    jitter: Annotated[
        float, typer.Option(metavar="F", help="0.2 varies each leg by up to 20% either way.")
    ] = 0,
    no_equalise: Annotated[
        bool, typer.Option("--no-equalise", help="Handle moves as they arrive.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many processes.", show_default="one a core"),
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each match's record here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play bots against each other, and report each one's share of the wins."""
    # Imported here, so that the other commands start without the arena.
    from ..arena.contest import Contest
    from ..arena.links import Route

    names = tuple(name.strip() for name in players.split(","))
    if matches > MAX_MATCHES:
        raise BadUsage(f"--matches must be at most {MAX_MATCHES:,}")
    if not 0 <= jitter <= 1:
        raise BadUsage(f"--jitter must be from 0 to 1, not {jitter}")
    routes = tuple(Route(round_trip, jitter) for round_trip in _pings(ping, len(names)))
    rules = dict(map(_rule, rule or ()))
    if handicap and rules.setdefault("handicap", handicap) != handicap:
        raise BadUsage("--handicap and --rule handicap= disagree; give only one")
    contest = Contest(game, names, rules, routes, not no_equalise)
    _check(contest)
    if records:
        if records.exists() and not records.is_dir():
            raise BadInput(f"--records needs a folder, and {records} is a file")
        records.mkdir(parents=True, exist_ok=True)
    if seed is None:
        seed = secrets.randbelow(10**6)
    jobs = jobs or max(1, min(os.cpu_count() or 1, matches // _MATCHES_WORTH_A_PROCESS))
    shares = _run(contest, matches, seed, min(jobs, MAX_JOBS), records)
    if as_json:
        result = {
            "game": game,
            "players": names,
            "seed": seed,
            "matches": matches,
            "wins": [share.wins for share in shares],
            "intervals": [[share.low, share.high] for share in shares],
        }
        if steps := rules.get("handicap"):
            result["handicap"] = steps
        print(json.dumps(result))
    else:
        _show(contest, matches, seed, shares)


def _rule(text: str) -> tuple[str, Any]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise BadUsage(f"--rule takes KEY=VALUE, such as wrap=false, not {text!r:.60}")
    if value.removeprefix("-").isdecimal() and len(value) < 10:
        return key, int(value)
    return key, {"true": True, "false": False, "null": None}.get(value.lower(), value)


def _pings(text: str | None, seats: int) -> list[float]:
    if text is None:
        return [0] * seats
    try:
        pings = [float(part) for part in text.split(",")]
    except ValueError:
        pings = []
    if len(pings) != seats or not all(0 <= ping <= MAX_PING for ping in pings):
        raise BadUsage(
            f"--ping takes a round trip from 0 to {MAX_PING} ms for each of the {seats} players, "
            f"not {text!r:.60}"
        )
    return pings


def _check(contest: "Contest") -> None:
    from ..bots import UnknownBot
    from ..own_bots.errors import BotFailed

    try:
        with redirect_stdout(sys.stderr):
            contest.check()
    except (RulesError, UnknownBot) as error:
        raise BadUsage(str(error)) from error
    except BotFailed as error:
        raise BadInput(str(error)) from error


def _run(
    contest: "Contest", matches: int, seed: int, jobs: int, records: Path | None
) -> "list[Share]":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ..arena.series import MatchFailed, run_series

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        ) as bar:
            task = bar.add_task("Playing", total=matches)
            return run_series(
                contest,
                matches,
                seed,
                jobs=jobs,
                records=records,
                progress=lambda done: bar.advance(task, done),
            )
    except MatchFailed as error:
        raise BadInput(f"{error.why}; repeat it with --seed {error.seed} --matches 1") from error
    except BrokenExecutor as error:
        raise BadInput(f"a worker process died; try --seed {seed} --jobs 1") from error


def _show(contest: "Contest", matches: int, seed: int, shares: "list[Share]") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    noun = "match" if matches == 1 else "matches"
    print(f"{matches:,} {noun} of {contest.game.title()}, seed {seed}")
    if steps := contest.rules.get("handicap"):
        print(f"Handicap: {abs(steps)} for seat {helped_seat(steps)}")
    figures = (Column(title, justify="right") for title in ("Wins", "95% interval"))
    table = Table("Seat", Column("Bot", overflow="fold"), *figures, box=None, pad_edge=False)
    for seat, (name, share) in enumerate(zip(contest.players, shares, strict=True)):
        table.add_row(str(seat), name, f"{share.wins:.1%}", f"{share.low:.1%} to {share.high:.1%}")
    Console(markup=False, emoji=False).print(table)
