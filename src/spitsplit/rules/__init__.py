"""Cards and the three games. `spitsplit` itself has the same names.

Only the names in `__all__` are public. The others below are for the rest of this project.
"""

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

# isort: split
from ._cards import RANKS as RANKS
from ._catalogue import build_game as build_game
from ._catalogue import seat_counts as seat_counts
from ._events import SpitReason as SpitReason
from ._game import next_dealer_event as next_dealer_event
from ._handicap import HANDICAP_CARDS as HANDICAP_CARDS
from ._handicap import MOST_STEPS as MOST_STEPS
from ._handicap import handicap_cards as handicap_cards
from ._handicap import helped_seat as helped_seat
from ._idle import is_idle as is_idle
from ._idle import useful_actions as useful_actions
from ._options import Style as Style
from ._options import options_of as options_of
from ._race import RaceGame as RaceGame
from ._scoring import RANKS_BY_VALUE as RANKS_BY_VALUE
from ._scoring import VALUES as VALUES
from ._scoring import is_split as is_split
from ._scoring import match_winners as match_winners
from ._shuffle import Shuffler as Shuffler
from ._shuffle import plain_seed as plain_seed
from ._split import TURNS_EACH as TURNS_EACH
from ._standing import is_behind as is_behind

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
