"""Who wins a race on the real server, at 20 v 200 ms, when one player reacts 30 ms sooner.

Each player's socket goes through a delaying proxy on loopback. No staged race is left out of the
count, even if a busy machine has spoilt its timing.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import tempfile
from collections.abc import Iterable
from typing import Any

from benchmarks.players.duel import LEAD_MS, Duel, Race
from harness.proxy import delaying_proxy
from harness.server import Server
from spitsplit.client import new_session

PINGS = {"near": 20, "far": 200}
TARGET = 0.95


async def stage(port: int, options: argparse.Namespace) -> list[Race]:
    races: list[Race] = []
    async with (
        delaying_proxy(port, PINGS["near"]) as near,
        delaying_proxy(port, PINGS["far"]) as far,
        new_session() as session,
    ):
        rngs = (random.Random(f"{options.seed}:{table}") for table in range(options.tables))
        duels = [Duel(session, near, far, rng) for rng in rngs]
        await asyncio.gather(*(duel.run(races, options.races) for duel in duels))
    for name in PINGS:
        racers = (racer for duel in duels for racer in duel.racers if racer.name == name)
        ping = statistics.median(racer.pings[racer.index] or 0 for racer in racers)
        print(f"  The server measured the {name} line at {ping:.0f} ms")
    return races


def _tally(label: str, races: Iterable[Race]) -> float | None:
    wins = [race.won for race in races]
    if not wins:
        return None
    print(f"  {label:<36}{sum(wins):>4} of {len(wins):>4}{statistics.mean(wins):>8.1%}")
    return sum(wins) / len(wins)


def measure(options: argparse.Namespace, equalise: bool) -> dict[str, Any]:
    print("With equalising" if equalise else "Without equalising")
    env = {} if equalise else {"_SPITSPLIT_NO_EQUALISE": "1"}
    with tempfile.TemporaryDirectory() as data, Server(data, tempo=0.4, env=env) as server:
        races = asyncio.run(stage(server.port, options))
    leads = statistics.quantiles((race.lead_ms for race in races), n=20, method="inclusive")
    print(f"  The lead of {LEAD_MS} ms was {leads[0]:.1f} to {leads[-1]:.1f} ms in 90% of races")
    result: dict[str, Any] = {"races": len(races)}
    for name in PINGS:
        sooner = (race for race in races if race.sooner == name)
        result[f"{name}_sooner_wins"] = _tally(f"Sooner and {name}, won", sooner)
    for cue in ("near move", "far move", "spit", "slap"):
        _tally(f"Sooner at a {cue}, won", (race for race in races if race.cue == cue))
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=600, help="with equalising, and again without")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1, help="for the players' choices")
    options = parser.parse_args()
    result = measure(options, equalise=True)
    result["no_equalise"] = measure(options, equalise=False)
    met = all((result[f"{name}_sooner_wins"] or 0) >= TARGET for name in PINGS)
    print(f"The target of {TARGET:.0%}, near and far, is {'met' if met else 'MISSED'}")
    print(json.dumps(result))
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
