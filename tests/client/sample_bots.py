"""Own bots for the client's tests."""

from spitsplit import Play, SplitView
from spitsplit.bots import Bot, make_bot


class Quick(Bot):
    """Plays any game sensibly, and at once."""

    games = ("spit", "speed", "split")

    def choose(self, view):
        if isinstance(view, SplitView):
            return make_bot("greedy", "split").choose(view)
        return make_bot("expert", "spit").choose(view)

    def reaction_ms(self, view, action):
        return 1


class Idle(Quick):
    def reaction_ms(self, view, action):
        return 60_000


class Hanging(Quick):
    def choose(self, view):
        print("thinking", flush=True)
        while True:
            pass


class Raising(Quick):
    def choose(self, view):
        raise KeyError("oops")


class Cheating(Quick):
    def choose(self, view):
        return Play(view.seat, "ZZ", 0)


class OnlySplit(Quick):
    games = ("split",)


class Misspelt(Quick):
    games = ("Speed", "splat")


class SecretlySplit(Bot):
    def choose(self, view):
        return view.legal_actions()[view.turn]
