"""Processes that play matches.

The standard pools don't say which process died or what it was doing, and wait for one that hangs.
"""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, redirect_stdout, suppress
from multiprocessing import get_context
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar

from ..own_bots.watchdog import Watch
from ..rules import SpitSplitError

T = TypeVar("T")
R = TypeVar("R")

_SPAWN = get_context("spawn")  # A fork would copy the progress bar's thread.


class WorkerDied(SpitSplitError):
    """A worker that ended through no known fault of a bot."""


class TaskFailed(SpitSplitError):
    """A bot ended its worker, by overrunning its time or by crashing, during `task`."""

    def __init__(self, why: str, task: Any) -> None:
        super().__init__(why, task)
        self.why = why
        self.task = task


class Workers:
    """Up to `jobs` processes, in which a call to an own bot may take `time_limit` seconds.

    With one job and no limit there is no process, and the work is done in this one.
    """

    def __init__(self, jobs: int = 1, time_limit: float | None = None) -> None:
        self.jobs = jobs
        self.time_limit = time_limit
        self._started: list[_Worker] = []
        self._files = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._files:
            try:
                for worker in self._started:
                    worker.pipe.close()
                if not failure:  # A worker that ends by itself flushes the files of its bots.
                    for worker in self._started:
                        worker.process.join()
            finally:
                for worker in self._started:
                    worker.process.kill()
                    worker.process.join()

    def map(self, work: Callable[[T], R], batches: Iterable[Iterable[T]]) -> Iterator[list[R]]:
        """The results of each batch of tasks, in order, so the first failure is the one raised."""
        if self.jobs == 1 and not self.time_limit:
            for batch in batches:
                with redirect_stdout(sys.stderr):  # What a bot prints must not join the results.
                    results = [work(task) for task in batch]
                yield results
            return
        waiting = enumerate(batches)
        busy: dict[_Worker, int] = {}
        answers: dict[int, list[R] | BaseException] = {}
        due, failed = 0, False
        while True:
            while not failed and len(busy) < self.jobs and (entry := next(waiting, None)):
                worker = next((w for w in self._started if w not in busy), None) or self._start()
                worker.ask(work, entry[1])
                busy[worker] = entry[0]
            while due in answers:
                if isinstance(answer := answers.pop(due), BaseException):
                    raise answer
                yield answer
                due += 1
            if not busy:
                return
            # A program that a bot started can hold a dead worker's pipe open, so we also poll.
            ready = wait([worker.pipe for worker in busy], timeout=0.2)
            for worker in [w for w in busy if w.pipe in ready or not w.process.is_alive()]:
                answer = answers[busy.pop(worker)] = worker.answer()
                failed = failed or isinstance(answer, BaseException)

    def _start(self) -> "_Worker":
        watch = None
        if self.time_limit:
            folder = self._files.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            watch = Watch(self.time_limit, Path(folder, "stack"))
        self._started.append(_Worker(watch, has_keyboard=self.jobs == 1))
        return self._started[-1]


class _Worker:
    def __init__(self, watch: Watch | None, has_keyboard: bool) -> None:
        self._watch = watch
        self._batch: list[Any] = []
        self._place = _SPAWN.RawValue("i")  # That of the task in progress, in its batch.
        self.pipe, theirs = _SPAWN.Pipe()
        arguments = (theirs, self._place, watch, has_keyboard)
        self.process = _SPAWN.Process(target=_serve, args=arguments)
        self.process.start()
        theirs.close()

    def ask(self, work: Callable[[Any], Any], batch: Iterable[Any]) -> None:
        self._batch = list(batch)
        with suppress(OSError):  # `answer` reports a worker that has died.
            self.pipe.send((work, self._batch))

    def answer(self) -> Any:
        """The batch's results, or the exception to raise in their place."""
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                return self.pipe.recv()
        self.process.join()
        if self._watch and (why := self._watch.verdict(self.process.exitcode)):
            return TaskFailed(why, self._batch[self._place.value])
        return WorkerDied(f"a worker process died with status {self.process.exitcode}")


def _serve(pipe: Any, place: Any, watch: Watch | None, has_keyboard: bool) -> None:
    """The life of a worker process, which ends when its parent closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker in silence.
    sys.stdout = sys.stderr
    if has_keyboard:  # For a debugger. `multiprocessing` has replaced the standard input.
        with suppress(OSError):
            sys.stdin = open(0, closefd=False)  # noqa: SIM115
    if watch:
        watch.start()
    with suppress(EOFError, OSError):
        while True:
            work, batch = pipe.recv()
            try:
                answer: Any = []
                for task in batch:
                    place.value = len(answer)
                    answer.append(work(task))
            except BaseException as error:
                answer = error
            pipe.send(answer)
