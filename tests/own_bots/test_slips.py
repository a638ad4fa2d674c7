"""A beginner's slip gets an error that says what to do."""

import pytest

from spitsplit import SpitSplitError, new_game
from spitsplit.client import join
from spitsplit.envs import OneSeatEnv
from spitsplit.own_bots.checked import CheckedBot
from spitsplit.own_bots.naming import check_name

SOURCE = """
from spitsplit.bots import Bot

class Splitter(Bot):
    games = ["split"]

    def choose(self, view):
        return view.drawn

class Hasty(Bot):
    reaction_ms = 300

    def choose(self, view):
        return view.legal_actions()[0]

class NoBase: ...

def choose(view): ...

made = Hasty()
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "slips.py").write_text(SOURCE)
    return tmp_path / "slips.py"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("{}:NoBase", ": write class NoBase(Bot)"),
        ("{}:choose", ": make that function the choose method of such a class"),
        ("{}:made", ": name its class, Hasty, since each match needs a new bot"),
        ("{}:hasty", ": it has Splitter, Hasty"),
        ("slips.Hasty", "; name your own with a colon, as slips:Hasty"),
        ("Hasty", "; name your own with a colon, as my_module:Hasty"),
    ],
)
def test_in_a_name(file, name, advice):
    with pytest.raises(SpitSplitError) as refusal:
        check_name(name.format(file), "spit")
    assert str(refusal.value).endswith(advice)


@pytest.mark.parametrize(
    ("kind", "game", "ending"),
    [
        ("Splitter", "speed", r"line 8\); it plays Split, and this is Speed$"),
        ("Splitter", "split", r"illegal move: .*\)$"),
        ("Hasty", "split", r"write def reaction_ms\(self, view, action\), and return the time$"),
    ],
)
def test_in_a_class(file, kind, game, ending):
    match = new_game(game, seed=1)
    match.advance()
    view = match.view(match.active_seats[0])
    bot = CheckedBot(f"{file}:{kind}", view.seat, 1)
    with pytest.raises(SpitSplitError, match=ending):
        bot.reaction_ms(view, bot.choose(view))


@pytest.mark.parametrize(
    ("call", "error", "says"),
    [
        (lambda: join(CheckedBot, "a link"), TypeError, "link comes first"),
        (lambda: join("a link", "level1", matches="1"), TypeError, "matches must be a whole"),
        (lambda: OneSeatEnv("split", oponent="greedy"), SpitSplitError, "also takes opponent"),
    ],
)
def test_in_a_call(call, error, says):
    with pytest.raises(error, match=says):
        call()
