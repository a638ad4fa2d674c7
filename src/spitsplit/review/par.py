"""What the expert would have scored with a player's cards in Split."""

from fractions import Fraction

from msgspec import Struct, structs

from ..bots import make_bot
from ..records import read_record
from ..rules import Deal, SplitGame, SplitRules, SplitView

# Like the expert, this bot leaves nothing to chance, so the answer is always the same.
_RIVAL = "greedy"
# The expert must play as many rounds as the player did, however well they go.
_FARTHEST_TARGET = 1000


class Par(Struct, frozen=True):
    """Each seat's points after `rounds`: as it went, and with the expert in the first seat."""

    rounds: int
    scores: list[float]
    expert: list[float]


def par_of(data: bytes) -> Par | None:
    """Plays the finished rounds again from their deals. None unless it is Split against Greedy."""
    record = read_record(data)
    played = record.replay()
    if not (isinstance(played, SplitGame) and [p.bot for p in record.players] == [None, _RIVAL]):
        return None
    bots = make_bot("expert", "split"), make_bot(_RIVAL, "split")
    game = SplitGame(SplitRules(style=played.rules.style, target=_FARTHEST_TARGET), seed=0)
    deals = [entry.event for entry in record.entries if isinstance(entry.event, Deal)]
    for deal in deals[: len(played.results)]:
        if game.finished:
            break
        game.apply(deal)
        while game.phase not in ("deal", "over"):
            if seats := game.active_seats:
                game.apply(bots[seats[0]].choose(_aimed(game.view(seats[0]), played.rules)))
            else:
                game.advance()
    ours = played.results[game.round - 1].scores if game.round else played.scores
    return Par(game.round, _numbers(ours), _numbers(game.scores))


def _aimed(view: SplitView, rules: SplitRules) -> SplitView:
    """The expert plays for the player's target, as its hints do, until someone has reached it."""
    return structs.replace(view, rules=rules) if max(view.scores) < rules.target else view


def _numbers(scores: tuple[Fraction, ...]) -> list[float]:
    return [float(score) for score in scores]
