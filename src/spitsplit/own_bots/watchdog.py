"""Ends a worker process whose bot takes too long, and tells its parent where the bot was.

Nothing less than ending the process stops every bot: one may catch all exceptions, or sit in a C
call that no signal or thread interrupts. A thread in the worker watches the time. Such a C call
stops that thread too, so the thread keeps putting off `faulthandler`'s timer, which needs no Python
to write the stack and exit. All of this works on Windows.
"""

import faulthandler
import os
import signal
import sys
import threading
from ctypes import c_char
from math import inf
from multiprocessing import parent_process
from multiprocessing.sharedctypes import RawArray
from pathlib import Path
from time import monotonic
from traceback import walk_stack

from . import timing
from .places import place_in_dump

_LONGEST_NOTE = 1000


class Watch:
    """The time limit of one worker. Its parent makes it, and the worker calls `start`.

    The worker writes its stack to `stack_file` if it overruns.
    """

    def __init__(self, seconds: float, stack_file: Path) -> None:
        self._seconds = seconds
        self._loading_seconds = timing.loading_seconds(seconds)
        self._stack_file = stack_file
        stack_file.touch()
        self._note = RawArray(c_char, _LONGEST_NOTE)  # The call in progress, in shared memory.
        self._deadline = inf

    def start(self) -> None:
        """Put this process's `timed` calls under the limit, and end it when its parent ends."""
        timing.timer = self
        if sys.platform != "win32":
            # After Ctrl-Z the worker runs out of work instead, since a pause would count as a hang.
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        threading.Thread(target=self._keep_watch, daemon=True).start()

    def verdict(self, status: int | None) -> str | None:
        """Why the worker ended with this exit status, if that was in a call to a bot."""
        if not self._note.value:
            return None
        seconds, call, who = self._note.value.decode(errors="ignore").split("\n", 2)
        if stack := self._stack_file.read_text("ascii"):
            overrun = f"{who} took over {float(seconds):g} s {call}{place_in_dump(stack)}"
            return f"{overrun}; if it is only slow, raise --time-limit"
        return f"{who} ended its process {call}, with status {status}"

    def begin(self, who: str, call: str, loading: bool) -> None:
        seconds = self._loading_seconds if loading else self._seconds
        self._note.value = f"{seconds}\n{call}\n{who}".encode()[:_LONGEST_NOTE]
        self._deadline = monotonic() + seconds

    def end(self) -> None:
        self._deadline = inf
        self._note.value = b""

    def _keep_watch(self) -> None:
        parent, main = parent_process(), threading.main_thread()
        assert parent
        stack = os.open(self._stack_file, os.O_WRONLY)
        # Once the worker is done, the last timer ends any thread that a bot has left running.
        while main.is_alive():
            if not parent.is_alive():
                os._exit(1)
            if _is_in_debugger(main):
                self._deadline = inf
            left = self._deadline - monotonic()
            if left < 0:
                faulthandler.dump_traceback(stack)
                os._exit(1)
            wait = self._seconds if left == inf else left
            faulthandler.dump_traceback_later(wait + timing.GRACE_SECONDS, exit=True, file=stack)
            parent.join(min(0.1, self._seconds / 4))


def _is_in_debugger(thread: threading.Thread) -> bool:
    frame = sys._current_frames().get(thread.ident or 0)
    return any(each.f_globals.get("__name__") in ("bdb", "pdb") for each, _ in walk_stack(frame))
