"""How often each Split bot beats `greedy`, with 95% intervals, and how long the expert thinks.

The full run takes about 16 minutes of processor time.
"""

import json
import time
from typing import Any, get_args

from msgspec import structs

from spitsplit import new_game
from spitsplit.arena.contest import Contest
from spitsplit.arena.series import run_series, share_of
from spitsplit.bots import make_bot, warm_up
from spitsplit.rules import Style

from .arena import arguments

MATCHES = 20_000
TARGETS = {
    ("standard", 2): 0.78,
    ("standard", 4): 0.44,
    ("original", 2): 0.79,
    ("original", 4): 0.52,
}
LESSER_BOTS = ("random", "easy", "middle")
TIMED_MATCHES = 60


def against_greedy(bot: str, style: str, seats: int, matches: int, jobs: int) -> dict[str, float]:
    """The share of matches that `bot` wins, playing as many from each seat."""
    wins = 0.0
    for seat in range(seats):
        if count := len(range(seat, matches, seats)):
            players = tuple(bot if each == seat else "greedy" for each in range(seats))
            contest = Contest("split", players, {"style": style})
            wins += count * run_series(contest, count, 10 * seats + seat, jobs=jobs)[seat].wins
    share = share_of(wins, matches)
    label = f"split.{style}.{bot}_v_{seats - 1}_greedy"
    print(f"{label:<40} {share!s:>26}  {matches:>6,} matches", flush=True)
    return {**structs.asdict(share), "matches": matches}


def thinking() -> dict[str, float]:
    """Processor time for solving the tables and for each decision, in a table of four experts."""
    solving, decisions = [], []
    styles: tuple[Style, ...] = get_args(Style)
    for style in styles:
        began = time.thread_time()
        warm_up(new_game("split", seats=4, style=style).view(0))
        solving.append(time.thread_time() - began)
        expert = make_bot("expert", "split")
        for seed in range(TIMED_MATCHES):
            game = new_game("split", seats=4, seed=seed, style=style)
            game.advance()
            while not game.finished:
                view = game.view(game.active_seats[0])
                began = time.thread_time()
                action = expert.choose(view)
                decisions.append(1000 * (time.thread_time() - began))
                game.apply(action)
                game.advance()
    decisions.sort()
    times = {
        "first_use_s": max(solving),
        "decisions": len(decisions),
        "median_ms": decisions[len(decisions) // 2],
        "p99_ms": decisions[len(decisions) * 99 // 100],
        "p999_ms": decisions[len(decisions) * 999 // 1000],
        "worst_ms": decisions[-1],
    }
    print("split.thinking", ", ".join(f"{key} {value:.4g}" for key, value in times.items()))
    return times


def figures(matches: int, jobs: int) -> dict[str, Any]:
    """The expert's four rows over `matches` each, and the lesser bots' over a tenth as many."""
    found: dict[str, Any] = {"thinking": thinking()}  # First, while no table has been solved.
    for (style, seats), target in TARGETS.items():
        row = against_greedy("expert", style, seats, matches, jobs)
        found[f"{style}.expert_v_{seats - 1}_greedy"] = {**row, "target": target}
    for bot in LESSER_BOTS:
        row = against_greedy(bot, "standard", 2, max(1, matches // 10), jobs)
        found[f"standard.{bot}_v_1_greedy"] = row
    return found


def main() -> None:
    args = arguments(__doc__, ["split"], MATCHES)
    print(json.dumps(figures(args.matches, args.jobs)))


if __name__ == "__main__":
    main()
