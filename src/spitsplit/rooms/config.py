"""What the page must know of the games before it makes a table."""

from typing import Any

from msgspec.structs import asdict

from ..bots import bot_names
from ..rules import GAMES, HANDICAP_CARDS, new_game, seat_counts
from .hosted_seat import Offered


def _house_rules(game: str) -> dict[str, Any]:
    """Each house rule with its default. A handicap is not one: it belongs to a pair of players."""
    return {
        name: usual for name, usual in asdict(new_game(game).rules).items() if name != "handicap"
    }


def games_config(offered: Offered | None = None) -> dict[str, Any]:
    """For each game: the fewest and most seats, the default options, the bots and the handicaps."""
    hosted = offered or {}
    return {
        name: {
            "seats": (min(seat_counts(name)), max(seat_counts(name))),
            "defaults": _house_rules(name),
            "bots": (*bot_names(name), *(bot for bot in hosted if name in hosted[bot])),
            "handicap_cards": HANDICAP_CARDS.get(name, ()),
        }
        for name in GAMES
    }
