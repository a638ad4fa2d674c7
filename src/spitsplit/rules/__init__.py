"""Cards and the three games. `spitsplit` itself has the same names."""

from ._cards import DECK, Card, fits
from ._catalogue import GAMES, View, new_game
from ._errors import IllegalAction, RulesError, SpitSplitError
from ._events import (
    Action,
    Deal,
    Discard,
    Draw,
    Event,
    Flip,
    Move,
    Play,
    Reshuffle,
    Resign,
    Spit,
    Take,
)
from ._game import Game
from ._options import Rules, SpeedRules, SpitRules, SplitRules
from ._scoring import card_value, split_points, split_totals
from ._speed import SpeedGame, SpeedView
from ._spit import SpitGame
from ._spit_view import Side, SpitRound, SpitView
from ._split import SplitGame, SplitRound, SplitView, Turn

__all__ = [
    "DECK",
    "GAMES",
    "Action",
    "Card",
    "Deal",
    "Discard",
    "Draw",
    "Event",
    "Flip",
    "Game",
    "IllegalAction",
    "Move",
    "Play",
    "Reshuffle",
    "Resign",
    "Rules",
    "RulesError",
    "Side",
    "SpeedGame",
    "SpeedRules",
    "SpeedView",
    "Spit",
    "SpitGame",
    "SpitRound",
    "SpitRules",
    "SpitSplitError",
    "SpitView",
    "SplitGame",
    "SplitRound",
    "SplitRules",
    "SplitView",
    "Take",
    "Turn",
    "View",
    "card_value",
    "fits",
    "new_game",
    "split_points",
    "split_totals",
]
