"""Which games a class says that it plays."""

import pytest

from spitsplit import SpeedView, SpitView, SplitView
from spitsplit.bots import Bot
from spitsplit.own_bots.checked import CheckedBot
from spitsplit.own_bots.errors import BotFailed
from spitsplit.own_bots.games import declared_games, try_out, why_no_game


@pytest.mark.parametrize(
    ("base", "attributes", "games"),
    [
        (Bot, {}, None),
        (Bot, {"games": ["split", "spit"]}, ("spit", "split")),
        (Bot, {"games": "speed"}, ("speed",)),
        (Bot, {"games": ["Speed", "split"]}, ("speed", "split")),
        (Bot[SplitView], {}, ("split",)),
        (Bot[SpitView | SpeedView], {}, ("spit", "speed")),
        (Bot[SpitView | SpeedView], {"games": {"spit"}}, ("spit",)),
        # These count or list the games that the bot has played.
        (Bot, {"games": 3}, None),
        (Bot, {"games": [["spit"]]}, None),
        (Bot[SplitView], {"games": []}, ("split",)),
    ],
)
def test_a_class_and_its_subclasses_name_their_games(base, attributes, games):
    class Parent(base):
        pass

    assert declared_games(type("Child", (Parent,), attributes)) == games


@pytest.mark.parametrize("games", [["sped"], ("Speed", "sped"), "sped"])
def test_an_unknown_game_is_refused(games):
    with pytest.raises(BotFailed, match="unknown game 'sped': the games are spit, speed, split"):
        declared_games(type("Mine", (Bot,), {"games": games}))


@pytest.mark.parametrize(
    ("choose", "once", "advised"),
    [
        (lambda view: None, "choose returned None", False),
        (lambda view: "ace", "illegal move: 'ace'", False),
        (lambda view: 1 / 0, "ZeroDivisionError", False),
        (lambda view: view.scores and None, "in Split, Mine in seat 1 made an illegal", False),
        (lambda view: view.scores[2], "in Split, Mine in seat 1 raised IndexError", True),
    ],
)
def test_a_fault_is_said_once_with_advice_only_where_it_can_help(choose, once, advised):
    kind = type("Mine", (Bot,), {"choose": staticmethod(choose)})
    games = "spit", "speed", "split"
    why = why_no_game([try_out(lambda: CheckedBot(kind, 1, 1), game) for game in games])
    assert (why.count(once), "games =" in why) == (1, advised)
