"""Learns Split from wins and losses alone. Train it, and then play against it:

    python examples/learn_split.py
    spitsplit serve --bot examples.learn_split:Learned

The learner is told nothing of how Split is scored. It keeps a table with a worth for each pair of
totals: the average reward of the matches in which it has held that pair. It plays towards the
pairs that are worth most, and as its play gets better, so does the table.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

from spitsplit.envs import Observation, OneSeatEnv, PolicyBot

Worths = NDArray[np.float64]

FILE = "split_worths.npy"
VALUES = np.arange(13)
DRAW_BLIND, TAKE_DISCARD, FIRST_SWAP = 0, 1, 2
EXPLORATION = 0.05  # The share of moves that are made at random while it learns.
SLOWEST_RATE = 0.01  # Old matches were played worse, so they must fade from the averages.


class Learned(PolicyBot):
    """Plays by the table that was saved in the current folder."""

    games = ("split",)

    def __init__(self) -> None:
        self.worths = np.load(FILE)

    def policy(self, observation: Observation) -> int:
        return best_action(self.worths, observation)


def card_values(observation: Observation) -> NDArray[np.int64]:
    """The values of the six cards in hand, the drawn card and the top discard."""
    return observation["observation"][:104].reshape(8, 13).astype(np.int64) @ VALUES


def best_action(worths: Worths, observation: Observation) -> int:
    """The action that leads to the totals that are worth most."""
    cards = card_values(observation)
    hand, drawn, discard = cards[:6], cards[6], cards[7]
    # A row for each value of a new card. A column for each card that it may replace, and a last
    # one for throwing it away.
    a, b = np.full((13, 7), hand[:3].sum()), np.full((13, 7), hand[3:].sum())
    a[:, 0:3] += VALUES[:, None] - hand[:3]
    b[:, 3:6] += VALUES[:, None] - hand[3:]
    outcomes = worths[a, b]
    if observation["action_mask"][DRAW_BLIND]:
        best = outcomes.max(axis=1)
        return TAKE_DISCARD if best[discard] > best.mean() else DRAW_BLIND
    return FIRST_SWAP + int(outcomes[drawn].argmax())


def train(matches: int, seed: int) -> Worths:
    """Monte Carlo learning: after a match, each pair held moves towards the match's reward."""
    # With so low a target most matches are one round, so a reward says more about each move.
    # Against `random` it would soon win nearly every match, and then have little to learn from.
    env = OneSeatEnv("split", opponent="greedy", target=10)
    rng = np.random.default_rng(seed)
    worths, visits = np.zeros((37, 37)), np.zeros((37, 37))
    rewards = []
    for match in range(1, matches + 1):
        observation, _ = env.reset(seed=seed if match == 1 else None)
        held, over = set(), False
        while not over:
            action = best_action(worths, observation)
            if rng.random() < EXPLORATION:
                action = rng.choice(np.flatnonzero(observation["action_mask"]))
            observation, reward, over, _, _ = env.step(action)
            a, b = card_values(observation)[:6].reshape(2, 3).sum(axis=1)
            held |= {(a, b), (b, a)}  # It makes no difference which hand has which total.
        for pair in held:
            visits[pair] += 1
            worths[pair] += (reward - worths[pair]) * max(1 / visits[pair], SLOWEST_RATE)
        rewards.append(reward)
        if match % 2000 == 0:
            print(f"{match:6} matches: mean reward of the latest {np.mean(rewards[-2000:]):+.2f}")
    return worths


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=f"Learn Split, and save {FILE}.")
    parser.add_argument("--matches", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    np.save(FILE, train(arguments.matches, arguments.seed))
    print(f"Saved {FILE}")
