"""A host's bot in a process of its own. `own_bots/answering.py` is the other end."""

import json
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any, BinaryIO, Self

from ...bots import Bot
from ...own_bots.errors import BotFailed
from ...own_bots.places import place_in_dump
from ...own_bots.timing import GRACE_SECONDS, loading_seconds
from ...rules import Action, View

log = logging.getLogger(__name__)

_LONGEST_REPLY = 64 * 1024
_PRINTED_LINES = 100
_LONGEST_PRINTED_LINE = 500
# Otherwise NumPy and its kin start a busy thread for each core.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class ProcessFailed(BotFailed):
    """`stack` is the bot's traceback, or where it hung or crashed. It may be empty."""

    def __init__(self, why: str, stack: str = "") -> None:
        super().__init__(why)
        self.stack = stack


class BotProcess(Bot[View]):
    """One bot at one seat. Each call waits for the process, and may raise ProcessFailed.

    `source` is the bot as the host gave it, and `seconds` is the time limit of a decision. Only
    `kill` may be called from another thread.
    """

    def __init__(self, name: str, source: str, seconds: float, *, trial: bool = False) -> None:
        self._name = name
        self._source = source
        self._seconds = seconds
        self._reaction_ms = 0.0
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-X", "utf8", "-m", "spitsplit.own_bots.answering"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=_ONE_THREAD | dict(os.environ),
                start_new_session=True,  # So that the processes which it starts end with it.
            )
        except OSError as error:
            raise ProcessFailed(f"no process could start for {name}: {error}") from None
        prints = self._process.stderr, {"bot": name, "trial": trial}
        threading.Thread(target=_log_prints, args=prints, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def load(self, seat: int, seed: int) -> tuple[str, ...]:
        """Import and make the bot. Returns the games that its class names, if any."""
        seconds = loading_seconds(self._seconds)
        request = self._source, seat, seed, seconds, self._seconds
        return tuple(self._ask(request, seconds, "to load")["games"] or ())

    def choose(self, view: View) -> Action:
        reply = self._ask(view, self._seconds, "to decide")
        index: int = reply["action"]
        self._reaction_ms = reply["ms"]
        return view.legal_actions()[index]

    def reaction_ms(self, view: View, action: Action) -> float:
        return self._reaction_ms

    def kill(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        elif self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()

    def _ask(self, request: object, seconds: float, purpose: str) -> dict[str, Any]:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        began, backstop = time.monotonic(), threading.Timer(seconds + GRACE_SECONDS, self.kill)
        backstop.daemon = True
        backstop.start()
        try:
            with suppress(OSError):  # If the process has ended, the reading says how.
                requests.write(pickle.dumps(request))
                requests.flush()
            line = replies.readline(_LONGEST_REPLY)
            if line.startswith(b"{") and line.endswith(b"\n"):
                reply: dict[str, Any] = json.loads(line)
                if "failure" in reply:
                    raise ProcessFailed(reply["failure"], reply["stack"])
                return reply
            stack = (line + replies.read(_LONGEST_REPLY)).decode(errors="replace")
        finally:
            backstop.cancel()
        place = place_in_dump(stack)
        if stack.startswith("Timeout") or time.monotonic() - began >= seconds:
            raise ProcessFailed(f"{self._name} took over {seconds:g} s {purpose}{place}", stack)
        raise ProcessFailed(f"{self._name} ended its process{place}", stack)


def _log_prints(printed: BinaryIO, fields: dict[str, object]) -> None:
    """Log a bot's first lines. The rest is dropped slowly, so a flood holds up only that bot."""
    with printed:
        for _ in range(_PRINTED_LINES):
            if not (line := printed.readline(_LONGEST_PRINTED_LINE)):
                return
            text = line.decode(errors="replace").rstrip()
            log.warning("a bot printed", extra={**fields, "text": text})
        log.warning("a bot's further prints are left out", extra=fields)
        while os.read(printed.fileno(), _LONGEST_REPLY):
            time.sleep(0.01)
