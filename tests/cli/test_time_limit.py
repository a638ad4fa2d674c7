"""Bots that hang or crash. The command runs as a process of its own, as a user runs it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from spitsplit.cli.main import run

BOTS = """
import os, re, threading, time
from spitsplit.bots import Bot

class Guesser(Bot):
    def choose(self, view):
        return self.rng.choice(view.legal_actions())

class Busy(Bot):
    def choose(self, view):
        while True: pass  # Busy

class Asleep(Guesser):
    def reaction_ms(self, view, action):
        threading.Event().wait()  # Asleep

class Asking(Bot):
    def choose(self, view):
        return view.legal_actions()[int(input())]  # Asking

class Stubborn(Bot):
    def choose(self, view):
        print("stuck")
        while True:
            try:
                time.sleep(999)  # Stubborn
            except BaseException:
                pass

class InC(Bot):
    def choose(self, view):
        print("stuck")
        re.match("(a+)+b", "a" * 99)  # InC

class Unborn(Guesser):
    def __init__(self):
        time.sleep(999)  # Unborn

class Rare(Guesser):
    def choose(self, view):
        if self.rng.random() < 0.0005:
            time.sleep(999)  # Rare
        return super().choose(view)

class Crash(Bot):
    def choose(self, view):
        os._exit(3)

class Slow(Guesser):
    naps = 12

    def __init__(self):
        time.sleep(1)
        Slow.log = open("log.txt", "a")
        Slow.log.write("kept")

    def choose(self, view):
        self.naps -= 1
        time.sleep(0.1 * (self.naps > 0))
        return super().choose(view)

class Untidy(Guesser):
    def __init__(self):
        threading.Thread(target=time.sleep, args=(999,)).start()

class Examined(Guesser):
    def __init__(self):
        self.first = True

    def choose(self, view):
        if self.first:
            self.first = False
            breakpoint()
        return super().choose(view)
"""
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture(autouse=True)
def _in_the_bots_folder(tmp_path, monkeypatch):
    folder = tmp_path / "Åse 王"
    folder.mkdir()
    (folder / "bøts.py").write_text(BOTS, "utf-8")
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("bøts", None)


def place(bot):
    line = next(n for n, text in enumerate(BOTS.splitlines(), 1) if text.endswith(f"# {bot}"))
    return f"(bøts.py, line {line})"


@contextmanager
def started(bot, flags, python=()):
    line = f"-m spitsplit simulate speed --players level1,bøts:{bot} --seed 1 {flags}"
    command = [sys.executable, *python, *line.split()]
    with subprocess.Popen(command, text=True, process_group=0, **PIPES) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def ending(process):
    """The status and the last line of errors. A worker left behind would keep that stream open."""
    errors = process.stderr.read()
    assert "Traceback" not in errors
    return process.wait(), errors.strip().rpartition("\n")[2]


@pytest.mark.parametrize(
    ("bot", "call", "jobs"),
    [
        ("Busy", "choose", 1),
        ("Asleep", "reaction_ms", 2),
        ("Asking", "choose", 1),
        ("Stubborn", "choose", 2),
        ("InC", "choose", 1),
    ],
)
def test_a_bot_that_hangs_is_stopped_and_its_line_is_named(bot, call, jobs):
    with started(bot, f"--time-limit 0.3 --jobs {jobs}") as process:
        assert ending(process) == (
            1,
            f"spitsplit: bøts:{bot} in seat 1 took over 0.3 s in {call} {place(bot)}; "
            "if it is only slow, raise --time-limit; repeat it with --seed 1 --matches 1",
        )


@pytest.mark.parametrize(
    ("bot", "says"),
    [
        ("bøts:Unborn", f"in seat 0 took over 1 s in __init__ {place('Unborn')}"),
        ("endless:Bot", "endless:Bot took over 1 s while being imported (endless.py, line 2)"),
        ("bøts:Busy", "took over 0.2 s in choose"),
        ("bøts:Crash", "in seat 0 ended its process in choose, with status 3; repeat it with"),
    ],
)
def test_there_is_a_limit_by_default_and_loading_has_its_own(bot, says, monkeypatch, capsys):
    monkeypatch.setattr("spitsplit.cli.matches.DEFAULT_TIME_LIMIT", 0.2)
    monkeypatch.setattr("spitsplit.own_bots.timing.LEAST_LOADING_SECONDS", 1)
    Path("endless.py").write_text("import time\ntime.sleep(999)\n")
    assert run(["simulate", "split", "--players", f"{bot},greedy", "--matches", "2"]) == 1
    assert says in capsys.readouterr().err


@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_the_flags_that_repeat_a_hang_repeat_it(command, capsys):
    line = f"{command} speed --players level8,bøts:Rare --seed 1 --time-limit 0.5 --jobs 2".split()
    assert run(line) == 1
    error = capsys.readouterr().err
    again = error.partition("repeat it with ")[2]
    assert place("Rare") in error
    assert "--seed 1 " not in again
    assert run([*line, *again.split()]) == 1
    assert capsys.readouterr().err == error


def test_the_limit_is_for_one_call_and_changes_no_result():
    line = "simulate split --players bøts:{},random --matches 1 --seed 1 --records {}"
    assert run([*line.format("Slow", "slow").split(), "--time-limit", "0.8"]) == 0
    assert Path("log.txt").read_text() == "kept"
    for folder, limit in (("free", "0"), ("limited", "60")):
        assert run([*line.format("Guesser", folder).split(), "--time-limit", limit]) == 0
    assert Path("free/split-1-1.jsonl").read_text() == Path("limited/split-1-1.jsonl").read_text()


def test_a_thread_that_a_bot_leaves_running_does_not_hold_up_the_end():
    with started("Untidy", "--matches 1 --time-limit 0.5") as process:
        assert ending(process) == (0, "")


def test_a_breakpoint_has_the_keyboard_and_stops_the_clock():
    with started("Examined", "--matches 1 --jobs 1 --time-limit 0.5") as process:
        process.stdin.write("!import time; time.sleep(1)\np view.seat + 41\ncontinue\n")
        process.stdin.close()
        assert "(Pdb) 42" in process.stderr.read()
        assert process.wait() == 0


def test_a_profiler_of_the_command_sees_the_bot():
    with started("Guesser", "--matches 1 --jobs 1", python=["-m", "cProfile"]) as process:
        assert "bøts.py:6(choose)" in process.stdout.read()


@pytest.mark.parametrize(("bot", "jobs"), [("Stubborn", 1), ("InC", 2)])
def test_ctrl_c_ends_everything_in_silence(bot, jobs):
    with started(bot, f"--time-limit 999 --jobs {jobs}") as process:
        assert process.stderr.read(len("stuck\n") * jobs).count("stuck") == jobs
        os.killpg(process.pid, signal.SIGINT)
        assert ending(process) == (130, "")


@pytest.mark.parametrize(("bot", "limit"), [("Stubborn", 999), ("InC", 0.5)])
def test_no_worker_outlives_a_command_that_is_killed(bot, limit):
    with started(bot, f"--time-limit {limit} --jobs 1") as process:
        assert process.stderr.readline() == "stuck\n"
        process.kill()
        assert ending(process) == (-signal.SIGKILL, "")


def test_time_spent_suspended_by_ctrl_z_is_no_hang():
    with started("Guesser", "--matches 150 --jobs 1 --time-limit 0.5 --records out") as process:
        while not any(Path().glob("out/*")):
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGTSTP)
        time.sleep(3)  # Longer than the limit and the watchdog's grace.
        os.killpg(process.pid, signal.SIGCONT)
        assert ending(process) == (0, "")


@pytest.mark.parametrize("limit", ["-1", "0.001", "nan", "inf", "soon"])
def test_a_bad_limit_is_refused(limit, capsys):
    assert run(["simulate", "split", "--players", "easy,easy", "--time-limit", limit]) == 2
    assert "--time-limit" in capsys.readouterr().err
