"""The whole review of a record, as the JSON that the review page draws."""

import msgspec

from ..records import Record
from ..rules import Resign
from .frames import Film
from .race import RaceAnalyst
from .split import SplitAnalyst
from .timeline import steps

# Split's scores are fractions.
_encode = msgspec.json.Encoder(enc_hook=float).encode


def review_json(record: Record) -> bytes:
    """The replay and the analysis of a match, finished or not."""
    analyst = SplitAnalyst() if record.game == "split" else RaceAnalyst()
    film, game, resigned = Film(), record.new_game(), None
    for step in steps(record):
        film.see(step)
        analyst.see(step)
        game = step.game
        if isinstance(step.what, Resign):
            resigned = step.what.seat
    return _encode(
        {
            "game": record.game,
            "rules": record.rules,
            "players": record.players,
            "finished": game.finished,
            "winners": game.winners,
            "resigned": resigned,
            "checked": record.commitment is not None,
            "rounds": game.results,
            "frames": film.frames,
            "analysis": analyst.review(),
        }
    )
