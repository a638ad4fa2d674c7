"""How much noise does a tournament remove by playing each deal from both seats?

The figure is the variance of a share over pairs, divided by that over as many unrelated matches.
At 0.5, half as many matches give the same interval.
"""

import json
from argparse import ArgumentParser
from statistics import covariance, variance

from spitsplit.arena.series import credit, play_all
from spitsplit.arena.tournament import Tournament
from spitsplit.arena.workers import Workers

PAIRINGS = [
    ("split", "greedy", "easy"),
    ("split", "expert", "greedy"),
    ("speed", "expert", "random"),
    ("speed", "level5", "level4"),
    ("spit", "expert", "random"),
    ("spit", "level5", "level4"),
]


def variance_ratio(game: str, players: tuple[str, str], deals: int, jobs: int) -> float | None:
    """None if every match came out alike."""
    with Workers(jobs) as workers:
        results = list(play_all(Tournament(game, players, deals, seed=1), workers))
    first = [float(credit(result, 0)) for result in results[::2]]
    second = [float(credit(result, 1)) for result in results[1::2]]
    unrelated = variance(first) + variance(second)
    return round(1 + 2 * covariance(first, second) / unrelated, 2) if unrelated else None


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="for each pairing")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    if args.deals < 2 or args.jobs < 1:
        parser.error("--deals must be at least 2, and --jobs at least 1")
    ratios = {}
    for game, a, b in PAIRINGS:
        label = f"{game}.{a}.{b}"
        ratios[label] = variance_ratio(game, (a, b), args.deals, args.jobs)
        print(f"{label:<24} {ratios[label]}", flush=True)
    print(json.dumps(ratios))


if __name__ == "__main__":
    main()
