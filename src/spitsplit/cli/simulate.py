"""`spitsplit simulate`: bots against each other in virtual time."""

import json
from typing import Annotated

import typer

from ..rules import helped_seat
from .errors import BadUsage
from .matches import (
    BOTS,
    AsJson,
    GameName,
    HouseRules,
    Jobs,
    Records,
    Seed,
    TimeLimit,
    check_matches,
    playing,
    read_names,
    read_rules,
    seed_or_any,
    show_shares,
)

MAX_PING = 5000


def simulate(
    game: GameName,
    players: Annotated[
        str, typer.Option(metavar="A,B[,...]", help=f"The bots, in seat order. {BOTS}")
    ],
    matches: Annotated[int, typer.Option(min=1, metavar="N", help="How many to play.")] = 1000,
    seed: Seed = None,
    rule: HouseRules = None,
    handicap: Annotated[
        int, typer.Option(metavar="N", help="Help seat 0 by 1 to 7 steps, or seat 1 by -1 to -7.")
    ] = 0,
    ping: Annotated[
        str | None, typer.Option(metavar="MS,MS", help="Each seat's round trip.")
    ] = None,
    jitter: Annotated[
        float, typer.Option(metavar="F", help="0.2 varies each leg by up to 20% either way.")
    ] = 0,
    no_equalise: Annotated[
        bool, typer.Option("--no-equalise", help="Handle moves as they arrive.")
    ] = False,
    jobs: Jobs = None,
    time_limit: TimeLimit = None,
    records: Records = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against each other, and report each one's share of the wins."""
    # Imported here, so that the other commands start without the arena.
    from ..arena.contest import Contest
    from ..arena.links import Route
    from ..arena.series import Series

    names, seed = read_names(players), seed_or_any(seed)
    check_matches(matches)
    if not 0 <= jitter <= 1:
        raise BadUsage(f"--jitter must be from 0 to 1, not {jitter}")
    routes = tuple(Route(round_trip, jitter) for round_trip in _pings(ping, len(names)))
    rules = read_rules(rule)
    if handicap and rules.setdefault("handicap", handicap) != handicap:
        raise BadUsage("--handicap and --rule handicap= disagree; give only one")
    series = Series(Contest(game, names, rules, routes, not no_equalise), matches, seed)
    with playing(
        series,
        [series.contest],
        jobs=jobs,
        time_limit=time_limit,
        records=records,
        repeat=lambda failed: f"--seed {failed.seed} --matches 1",
    ) as results:
        shares = series.shares(results)
    if as_json:
        result = {
            "game": game,
            "players": names,
            "seed": seed,
            "matches": matches,
            "wins": [share.wins for share in shares],
            "intervals": [[share.low, share.high] for share in shares],
        }
        if steps := rules.get("handicap"):
            result["handicap"] = steps
        print(json.dumps(result))
        return
    print(f"{matches:,} {'match' if matches == 1 else 'matches'} of {game.title()}, seed {seed}")
    if steps := rules.get("handicap"):
        print(f"Handicap: {abs(steps)} for seat {helped_seat(steps)}")
    show_shares("Seat", [(seat, name, shares[seat]) for seat, name in enumerate(names)])


def _pings(text: str | None, seats: int) -> list[float]:
    if text is None:
        return [0] * seats
    try:
        pings = [float(part) for part in text.split(",")]
    except ValueError:
        pings = []
    if len(pings) != seats or not all(0 <= ping <= MAX_PING for ping in pings):
        raise BadUsage(
            f"--ping takes a round trip from 0 to {MAX_PING} ms for each of the {seats} players, "
            f"not {text!r:.60}"
        )
    return pings
