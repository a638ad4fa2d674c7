"""How strong is each bot? Every share of wins comes with its 95% interval.

The full run takes about 25 minutes of processor time. Name parts to run only those.
"""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from spitsplit.arena.contest import Contest
from spitsplit.bot_seat import BotSeat
from spitsplit.bots import PlanningBot, bot_names
from spitsplit.rooms.bot_table import Client

from . import split_bots
from .arena import Row, arguments, measure_part

SPLIT_MATCHES = 20_000


def ladder(game: str) -> Iterator[Row]:
    for lower, upper in pairwise(bot_names(game)):
        yield f"{upper}_v_{lower}", Contest(game, (upper, lower)), 0, 0.02


class AgainstPlanner(Contest, frozen=True):
    """Seat 1 always chooses as a level does when it thinks ahead. That was the first `expert`."""

    def client(self, seat: int, seed: int) -> Client:
        return BotSeat(PlanningBot(600, f"{seed}:1"), 1) if seat else super().client(seat, seed)


def expert(game: str) -> Iterator[Row]:
    yield "expert_v_random", Contest(game, ("expert@600", "random@600")), 0, 0.2
    if game == "spit":  # In Speed they are the same bot.
        yield "expert_v_planner", AgainstPlanner(game, ("expert@600", "planner")), 0, 0.2


RACE_PARTS = {"ladder": ladder, "expert": expert}


def main() -> None:
    args = arguments(__doc__, [*RACE_PARTS, "split"], SPLIT_MATCHES)
    figures: dict[str, Any] = {}
    for part in args.only:
        if part == "split":
            figures["split"] = split_bots.figures(args.matches, args.jobs)
        else:
            figures |= measure_part(part, RACE_PARTS[part], args)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
