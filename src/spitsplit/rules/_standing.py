"""Who is behind in a race that has not been played out."""

from typing import Any

from ._game import Game
from ._race import RaceGame
from ._spit import SpitGame


def is_behind(game: Game[Any], seat: int) -> bool:
    """Whether the other seat has the crown, which web/games/race/standing.js draws.

    Spit goes by the cards owned after the last round, and by the cards left while those are level.
    """
    if not isinstance(game, SpitGame):
        return isinstance(game, RaceGame) and game.cards[seat] > game.cards[1 - seat]
    owned = game.results[-1].owned if game.results else (0, 0)
    if len(game.results) >= game.round:
        return owned[seat] > owned[1 - seat]
    left = [side.stock for side in game.view(None).sides]
    return (owned[seat], left[seat]) > (owned[1 - seat], left[1 - seat])
