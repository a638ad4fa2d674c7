"""What `simulate` and `tournament` share: their flags, and playing their matches.

The arena is imported inside the functions, so that the other commands start without it.
"""

import os
import secrets
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..rules import RulesError
from .errors import BadInput, BadUsage

if TYPE_CHECKING:
    from ..arena.contest import Contest
    from ..arena.series import MatchFailed, Progress, Schedule, Share
    from ..arena.workers import Workers
    from ..records import MatchResult

MAX_MATCHES = 10**12
MAX_JOBS = 61  # About the most pipes that Windows can wait for.
DEFAULT_TIME_LIMIT = 60
_SHORTEST_TIME_LIMIT, _LONGEST_TIME_LIMIT = 0.01, 86_400
_MATCHES_WORTH_A_PROCESS = 100
_NARROWEST_TABLE = 40

BOTS = (
    "Spit and Speed: level1 to level8, random, expert, random@MS, expert@MS. "
    "Split: random, easy, greedy, middle, expert. Your own: my_module:MyBot or bots/mine.py:MyBot."
)

GameName = Annotated[str, typer.Argument(metavar="GAME", help="spit, speed or split.")]
Seed = Annotated[
    int | None,
    typer.Option(metavar="S", help="The same seed gives the same result.", show_default="any"),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="A house rule, such as layout=four. Repeatable."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="How many processes.", show_default="one a core"),
]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help="Stop if your own bot takes longer over one decision. 0 is no limit, "
        "and with --jobs 1 shows the whole traceback of a bot that raises.",
        show_default=str(DEFAULT_TIME_LIMIT),
    ),
]
Records = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write each match's record here.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read_names(players: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in players.split(","))


def read_rules(texts: list[str] | None) -> dict[str, Any]:
    return dict(map(_rule, texts or ()))


def _rule(text: str) -> tuple[str, Any]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise BadUsage(f"--rule takes KEY=VALUE, such as wrap=false, not {text!r:.60}")
    if value.removeprefix("-").isdecimal() and len(value) < 10:
        return key, int(value)
    return key, {"true": True, "false": False, "null": None}.get(value.lower(), value)


def seed_or_any(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else seed


def check_matches(matches: int) -> None:
    if matches > MAX_MATCHES:
        raise BadUsage(f"--matches must be at most {MAX_MATCHES:,}")


@contextmanager
def playing(
    schedule: "Schedule",
    contests: "Sequence[Contest]",
    *,
    jobs: int | None,
    time_limit: float | None,
    records: Path | None,
    repeat: "Callable[[MatchFailed], str]",
) -> "Iterator[Iterator[MatchResult]]":
    """Check `contests`, which between them have every bot, and give the schedule's results.

    `repeat` gives the flags that play a failed match again.
    """
    from ..arena.series import MatchFailed, play_all
    from ..arena.workers import WorkerDied, Workers

    jobs = jobs or max(1, min(os.cpu_count() or 1, schedule.matches // _MATCHES_WORTH_A_PROCESS))
    jobs = min(jobs, MAX_JOBS, schedule.matches)
    has_own_bot = any(":" in name for contest in contests for name in contest.players)
    seconds = _seconds(time_limit, jobs)
    try:
        with Workers(jobs, seconds if has_own_bot else None) as workers:
            _check(contests, workers, time_limit)
            if records:
                if records.exists() and not records.is_dir():
                    raise BadInput(f"--records needs a folder, and {records} is a file")
                records.mkdir(parents=True, exist_ok=True)
            with _progress_bar(schedule.matches, may_prompt=has_own_bot and jobs == 1) as progress:
                yield play_all(schedule, workers, records, progress)
    except MatchFailed as error:
        _show_traceback(error.__cause__, time_limit)
        raise BadInput(f"{error.why}; repeat it with {repeat(error)}") from error
    except WorkerDied as error:
        seed = schedule.match(0)[1]
        raise BadInput(f"{error}; try --seed {seed} --jobs 1") from error


def _show_traceback(failure: BaseException | None, time_limit: float | None) -> None:
    """Under `--time-limit 0`, print what a bot raised in this process. A worker sends no cause."""
    if time_limit == 0 and failure and failure.__cause__:
        traceback.print_exception(failure.__cause__)


def _seconds(time_limit: float | None, jobs: int) -> float | None:
    if time_limit is None:
        # A debugger or profiler that runs this process would not see a bot in another.
        return None if jobs == 1 and _is_being_examined() else DEFAULT_TIME_LIMIT
    if time_limit and not _SHORTEST_TIME_LIMIT <= time_limit <= _LONGEST_TIME_LIMIT:
        raise BadUsage(
            f"--time-limit must be from {_SHORTEST_TIME_LIMIT} to {_LONGEST_TIME_LIMIT:,} seconds, "
            f"or 0 for none, not {time_limit:g}"
        )
    return time_limit or None


def _is_being_examined() -> bool:
    if sys.version_info >= (3, 12):
        tools = (sys.monitoring.DEBUGGER_ID, sys.monitoring.PROFILER_ID)
        if any(map(sys.monitoring.get_tool, tools)):
            return True
    return bool(sys.gettrace() or sys.getprofile())


def _check(contests: "Sequence[Contest]", workers: "Workers", time_limit: float | None) -> None:
    from ..arena.contest import Contest
    from ..arena.workers import TaskFailed
    from ..bots import UnknownBot
    from ..own_bots.errors import BotFailed

    try:
        if workers.time_limit:  # Even importing a bot may hang.
            list(workers.map(Contest.check, [contests]))
        else:
            with redirect_stdout(sys.stderr):
                for contest in contests:
                    contest.check()
    except (RulesError, UnknownBot) as error:
        raise BadUsage(str(error)) from error
    except BotFailed as error:
        _show_traceback(error, time_limit)
        raise BadInput(str(error)) from error
    except TaskFailed as error:
        raise BadInput(error.why) from error


@contextmanager
def _progress_bar(matches: int, may_prompt: bool) -> "Iterator[Progress]":
    """If a bot `may_prompt`, the bar is drawn only between matches, to spare the prompt."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        auto_refresh=not may_prompt,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Playing", total=matches)
        yield lambda done: bar.update(task, advance=done, refresh=may_prompt)


def show_shares(heading: str, rows: "Sequence[tuple[int, str, Share]]") -> None:
    """Print a table of numbered bots. A narrow terminal folds the names, and cuts no figure."""
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(title, justify="right", no_wrap=True) for title in ("Wins", "95% interval"))
    number, bot = Column(heading, no_wrap=True), Column("Bot", overflow="fold")
    table = Table(number, bot, *figures, box=None, pad_edge=False)
    for place, name, share in rows:
        table.add_row(str(place), name, f"{share.wins:.1%}", f"{share.low:.1%} to {share.high:.1%}")
    console = Console(markup=False, emoji=False)
    console.width = max(console.width, _NARROWEST_TABLE)
    console.print(table)
