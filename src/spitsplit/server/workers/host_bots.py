"""The bots that the host named on the command line: trying them out, and running them in matches.

Each seat of each match has its own process, and its own thread to wait for it. So whatever a bot
does, no other table waits.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from msgspec import Struct

from ...own_bots.errors import BotFailed
from ...own_bots.games import Trial, faults_in, games_passed, try_out, why_no_game
from ...rooms.hosted_seat import Decision
from ...rooms.model import TableRow
from ...rooms.refusal import Refusal
from ...rules import GAMES, View
from ..settings import Settings
from .bot_process import BotProcess, ProcessFailed

log = logging.getLogger(__name__)

T = TypeVar("T")

_REPLACED = "a stand-in replaced a bot"


class Examined(Struct, frozen=True):
    """The games to offer a bot for, and the faults in its trials, each with its games."""

    games: tuple[str, ...]
    faults: dict[str, str] = {}


def examine(name: str, source: str, seconds: float) -> Examined:
    """Raises BotFailed if the bot can't be loaded, or plays no game."""
    with BotProcess(name, source, seconds, trial=True) as process:
        if declared := process.load(seat=1, seed=1):
            return Examined(declared)
    with ThreadPoolExecutor(len(GAMES)) as threads:
        trials = list(threads.map(partial(_trial, name, source, seconds), GAMES))
    if games := games_passed(trials):
        return Examined(games, faults_in(trials))
    raise BotFailed(f"{name} made no move in a trial of any game: {why_no_game(trials)}")


def _trial(name: str, source: str, seconds: float, game: str) -> Trial:
    with ExitStack() as stack:

        def new_bot() -> BotProcess:
            process = stack.enter_context(BotProcess(name, source, seconds, trial=True))
            process.load(seat=1, seed=1)
            return process

        return try_out(new_bot, game)


class HostBots:
    """All of one server's running bots. A name gets here only if it is one of `games`' keys."""

    def __init__(self, settings: Settings) -> None:
        self.games = settings.bots
        self.sources = settings.bot_sources
        self.seconds = settings.bot_time_limit
        self.most = settings.limits.bot_processes
        self.running: set[RunningBot] = set()

    def new_bot(self, name: str, seat: int, seed: int) -> "RunningBot":
        assert name in self.games
        return RunningBot(self, name, seat, seed)

    def note_missing(self, name: str) -> None:
        cause = "the server has restarted, and no longer offers it for this game"
        log.warning(_REPLACED, extra={"bot": name, "cause": cause})

    def check_capacity(self, bots: Iterable[str | None]) -> None:
        """Refuse to seat these bots if too few processes are left for the host's among them."""
        wanted = sum(bot in self.games for bot in bots)
        if wanted and len(self.running) + wanted > self.most:
            why = f"this server runs at most {self.most} of its own bots at once: try again later"
            raise Refusal(503, "bots_busy", why)

    def check_table(self, row: TableRow) -> None:
        self.check_capacity(seat.bot for seat in (row.offer or row).seats)


class RunningBot:
    """One bot for one match. A failure is logged, and ends it."""

    def __init__(self, bots: HostBots, name: str, seat: int, seed: int) -> None:
        self._bots = bots
        self._name = name
        self._seat = seat
        self._seed = seed
        self._thread = ThreadPoolExecutor(1)
        self._process: BotProcess | None = None
        self._closed = False

    async def load(self) -> bool:
        if self._closed:
            return False
        if len(self._bots.running) >= self._bots.most:
            self._fail(ProcessFailed("the limit bot_processes is reached"))
            return False
        self._bots.running.add(self)
        return bool(await self._in_thread(self._load))

    async def decide(self, view: View) -> Decision | None:
        return await self._in_thread(partial(self._decide, view))

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._bots.running.discard(self)
        if self._process:
            self._process.kill()  # This frees the thread, if it is waiting.
        self._thread.submit(self._end)
        self._thread.shutdown(wait=False)

    def _load(self) -> bool:
        self._process = BotProcess(self._name, self._bots.sources[self._name], self._bots.seconds)
        if not self._closed:
            self._process.load(self._seat, self._seed)
        return True

    def _end(self) -> None:
        if self._process:
            self._process.close()

    def _decide(self, view: View) -> Decision:
        assert self._process
        action = self._process.choose(view)
        return Decision(view, action, self._process.reaction_ms(view, action))

    async def _in_thread(self, call: Callable[[], T]) -> T | None:
        try:
            return None if self._closed else await asyncio.wrap_future(self._thread.submit(call))
        except ProcessFailed as failure:
            self._fail(failure)
            return None

    def _fail(self, failure: ProcessFailed) -> None:
        if not self._closed:
            fields = {"bot": self._name, "cause": str(failure), "error": failure.stack}
            log.error(_REPLACED, extra=fields)
        self.close()
