"""Bots for a host to offer: good, slow and broken. The server's own process never imports this."""

import os
import re
import time
from pathlib import Path

from spitsplit import SplitView
from spitsplit.bots import Bot

EVERY_GAME = ("spit", "speed", "split")


class Steady(Bot):
    """Prints its process and how many decisions it has made."""

    games = EVERY_GAME
    decisions = 0

    def choose(self, view):
        self.decisions += 1
        print("decision", self.decisions, "in", os.getpid())
        return self.rng.choice(view.legal_actions())


class SlowStarter(Bot[SplitView]):
    def __init__(self):
        time.sleep(1)

    def choose(self, view):
        return view.legal_actions()[0]


class Ponderer(Steady):
    def choose(self, view):
        time.sleep(0.1)
        return view.legal_actions()[0]


class Raiser(Steady):
    def choose(self, view):
        raise ValueError("no idea")


class Cheat(Steady):
    def choose(self, view):
        return "ace"


class Quitter(Steady):
    def choose(self, view):
        os._exit(3)


class Spinner(Steady):
    """Hangs in one C call, which no thread or signal handler can interrupt."""

    def choose(self, view):
        print("spinning in", os.getpid())
        re.match(r"(a*)*b", "a" * 80)


class Chatterer(Steady):
    def choose(self, view):
        while True:
            print("chatter " * 10)


class Fickle(Steady):
    """Can't be made once the file that FICKLE names exists."""

    def __init__(self):
        assert not Path(os.environ["FICKLE"]).exists()


class Hopeless(Bot):
    def choose(self, view):
        raise ValueError("no idea")
