"""Random play through the public API, beside RLCard's Uno and OpenSpiel's Crazy Eights.

Every engine builds the acting player's view for each action, picks evenly among the legal actions
and pays for its own dealing. The engines take turns in short slices, and the clock is this
process's CPU time, so other work on the machine favours none of them.

The yardstick, `rlcard_uno`, chooses with NumPy, as RLCard's own RandomAgent does. That call is
slow, so `rlcard_uno_bare` also shows Uno with the cheaper `random.choice` that the others get.
"""

import argparse
import json
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
import rlcard

import spitsplit

TARGET = 5
SLICE = 0.1  # Seconds of CPU.

Match = Callable[[], int]
"""Plays one whole match, and returns how many actions the players made."""


def ours(name: str, rng: random.Random) -> int:
    game = spitsplit.new_game(name, seed=rng.getrandbits(32))
    game.advance()
    actions = 0
    while not game.finished:
        view = game.view(rng.choice(game.active_seats))
        game.apply(rng.choice(view.legal_actions()))
        game.advance()
        actions += 1
    return actions


def uno(choose: Callable[[list[int]], Any]) -> Match:
    env = rlcard.make("uno", config={"seed": 0})

    def match() -> int:
        state, _ = env.reset()
        actions = 0
        while not env.is_over():
            state, _ = env.step(choose(list(state["legal_actions"])))
            actions += 1
        return actions

    return match


def crazy_eights(rng: random.Random) -> Match:
    game = pyspiel.load_game("crazy_eights")

    def match() -> int:
        state = game.new_initial_state()
        actions = 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                actions += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return actions

    return match


def measure(engines: dict[str, Match], seconds: float) -> dict[str, float]:
    """Each engine's actions for a second of CPU."""
    actions, spent = dict.fromkeys(engines, 0), dict.fromkeys(engines, 0.0)
    while min(spent.values()) < seconds:
        for name, match in engines.items():
            start = time.process_time()
            while (elapsed := time.process_time() - start) < SLICE:
                actions[name] += match()
            spent[name] += elapsed
    return {name: actions[name] / spent[name] for name in engines}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="CPU time for each engine")
    seconds = parser.parse_args().seconds

    rng = random.Random(1)
    engines: dict[str, Match] = {name: partial(ours, name, rng) for name in spitsplit.GAMES}
    engines["rlcard_uno"] = uno(np.random.RandomState(1).choice)
    engines["rlcard_uno_bare"] = uno(rng.choice)
    engines["openspiel_crazy_eights"] = crazy_eights(rng)
    rates = measure(engines, seconds)
    ratios = {name: rate / rates["rlcard_uno"] for name, rate in rates.items()}
    to_bare = {name: rate / rates["rlcard_uno_bare"] for name, rate in rates.items()}

    print(f"{'engine':24}{'actions a second':>18}{'times Uno':>11}{'times bare Uno':>16}")
    for name, rate in rates.items():
        print(f"{name:24}{rate:18,.0f}{ratios[name]:11.1f}{to_bare[name]:16.1f}")
    met = all(ratios[name] >= TARGET for name in spitsplit.GAMES)
    print(f"Target, {TARGET} times Uno in each game: {'met' if met else 'MISSED'}")
    summary = {
        "actions_per_second": {name: round(rate) for name, rate in rates.items()},
        "times_uno": {name: round(ratios[name], 2) for name in spitsplit.GAMES},
        "times_bare_uno": {name: round(to_bare[name], 2) for name in spitsplit.GAMES},
    }
    print(json.dumps(summary))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
