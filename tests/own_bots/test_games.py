"""Which games a class says that it plays."""

import pytest

from spitsplit import SpeedView, SpitView, SplitView
from spitsplit.bots import Bot
from spitsplit.own_bots.games import declared_games


@pytest.mark.parametrize(
    ("base", "attributes", "games"),
    [
        (Bot, {}, None),
        (Bot, {"games": ["split", "spit"]}, ("spit", "split")),
        (Bot, {"games": "speed"}, ("speed",)),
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
