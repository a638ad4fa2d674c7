"""Computer players, and the class to write your own from.

Only the names in `__all__` are public. The others below are for the rest of this project.
"""

from ._base import Bot
from ._registry import UnknownBot, bot_names, make_bot

# isort: split
from ._adaptive import matched_level as matched_level
from ._base import DEFAULT_MEDIAN_MS as DEFAULT_MEDIAN_MS
from ._base import seeded as seeded
from ._base import varied as varied
from ._planner import RaceView as RaceView
from ._planner import own_cards as own_cards
from ._predict import predict as predict
from ._race import PlanningBot as PlanningBot
from ._registry import MEDIANS as MEDIANS
from ._registry import stand_in_for as stand_in_for
from ._split import STAND_IN_BOT as STAND_IN_BOT
from ._split import action_values as action_values
from ._split import decide as decide
from ._split import thinks_long as thinks_long
from ._split import warm_up as warm_up

__all__ = ["Bot", "UnknownBot", "bot_names", "make_bot"]
