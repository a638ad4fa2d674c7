"""`spitsplit tournament`: a round robin of bots."""

import json
from itertools import combinations
from typing import TYPE_CHECKING, Annotated, Any

import typer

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

if TYPE_CHECKING:
    from ..arena.series import Share
    from ..arena.tournament import Standings, Tournament

MAX_PLAYERS = 64


def tournament(
    game: GameName,
    players: Annotated[str, typer.Option(metavar="A,B[,...]", help=f"The bots. {BOTS}")],
    matches: Annotated[
        int,
        typer.Option(min=1, metavar="N", help="How many each two bots play, half in each seat."),
    ] = 200,
    seed: Seed = None,
    rule: HouseRules = None,
    jobs: Jobs = None,
    time_limit: TimeLimit = None,
    records: Records = None,
    as_json: AsJson = False,
) -> None:
    """Rank bots by a round robin, in which each deal is played from both seats."""
    # Imported here, so that the other commands start without the arena.
    from ..arena.tournament import Tournament

    names = read_names(players)
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise BadUsage(f"--players takes 2 to {MAX_PLAYERS} bots between commas, not {len(names)}")
    check_matches(matches)
    event = Tournament(game, names, (matches + 1) // 2, seed_or_any(seed), read_rules(rule))
    with playing(
        event,
        [event.contest(0, other) for other in range(1, len(names))],
        jobs=jobs,
        time_limit=time_limit,
        records=records,
        repeat=lambda failed: (
            f"--players {','.join(failed.players)} --seed {failed.seed} --matches 2"
        ),
    ) as results:
        standings = event.standings(results)
    if as_json:
        print(json.dumps(_as_json(event, standings)))
    else:
        _show(event, standings)


def _as_json(event: "Tournament", standings: "Standings") -> dict[str, Any]:
    def figures(share: "Share | None") -> dict[str, Any] | None:
        return {"wins": share.wins, "interval": [share.low, share.high]} if share else None

    return {
        "game": event.game,
        "players": event.players,
        "seed": event.seed,
        "matches": event.deals * 2,
        "ranks": _ranks(standings),
        "wins": [share.wins for share in standings.overall],
        "intervals": [[share.low, share.high] for share in standings.overall],
        "against": [list(map(figures, row)) for row in standings.against],
    }


def _ranks(standings: "Standings") -> list[int]:
    """Each bot's rank, from 1. Bots with equal shares have the same."""
    wins = [share.wins for share in standings.overall]
    return [1 + sum(other > own for other in wins) for own in wins]


def _show(event: "Tournament", standings: "Standings") -> None:
    ranks = _ranks(standings)
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    names = [
        f"{name} #{event.players[: bot + 1].count(name)}" if event.players.count(name) > 1 else name
        for bot, name in enumerate(event.players)
    ]
    each = f", {event.deals * 2:,} for each pairing" if len(names) > 2 else ""
    print(f"{event.matches:,} matches of {event.game.title()}{each}, seed {event.seed}")
    show_shares("Rank", [(ranks[bot], names[bot], standings.overall[bot]) for bot in order])
    print()
    for a, b in combinations(order, 2):
        share = standings.against[a][b]
        assert share
        if share.low > 0.5:
            print(f"{names[a]} beat {names[b]}: {share}")
        elif share.high < 0.5:
            print(f"{names[a]} lost to {names[b]}: {share}")
        else:
            print(f"{names[a]} against {names[b]}: {share}, too close to call")
