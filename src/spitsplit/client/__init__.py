"""Seats a bot at a table on any server.

Only the names in `__all__` are public. The others below are for the rest of this project.
"""

from ._errors import JoinError
from ._join import join
from ._messages import read_view
from ._player import Played

# isort: split
from ._api import Api as Api
from ._api import new_session as new_session
from ._entrant import Entrant as Entrant
from ._errors import NoAnswer as NoAnswer
from ._join import check_game as check_game
from ._join import play_at as play_at
from ._links import table_link as table_link
from ._messages import News as News
from ._messages import Pings as Pings
from ._messages import TableInfo as TableInfo
from ._messages import read_news as read_news
from ._player import Player as Player
from ._seating import new_table as new_table
from ._socket import SILENCE_SECONDS as SILENCE_SECONDS
from ._socket import CutOff as CutOff
from ._socket import Socket as Socket

__all__ = ["JoinError", "Played", "join", "read_view"]
