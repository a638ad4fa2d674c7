"""A policy as a bot, and what a policy is shown and may answer when it has a seat."""

from abc import abstractmethod
from typing import Any, SupportsIndex

import numpy as np

from ..bots import Bot
from ..rules import Action, IllegalAction, SplitView, View
from ._encoding import WAIT, Observation, action_for, observe


class PolicyBot(Bot[Any]):
    """A bot that plays by numbers. Override `policy`."""

    seats: int = 2
    """How many seats the policy was trained with. Any table of Split is shown as one that size."""

    @abstractmethod
    def policy(self, observation: Observation) -> SupportsIndex:
        """The number of an action that `observation["action_mask"]` allows."""

    def choose(self, view: View) -> Action:
        return seated_action(view, self.policy(seated_observation(view, self.seats)))


def seated_observation(view: View, seats: int) -> Observation:
    """`observe(view)` for a policy that must move, and that knows tables of `seats`.

    Waiting is masked, because a bot is asked only when it has a move, and its reaction time does
    the waiting.
    """
    observation = observe(view)
    if not isinstance(view, SplitView):
        observation["action_mask"][WAIT] = 0
    elif len(view.scores) != seats:
        cards, scores = np.split(observation["observation"], [-2 * len(view.scores)])
        own, *rivals = scores.reshape(-1, 2)
        # The rivals with the highest scores are kept, in their order of play.
        leaders = sorted(range(len(rivals)), key=lambda at: -rivals[at][0])[: seats - 1]
        kept = [rivals[at] for at in sorted(leaders)]
        empty_seats = np.zeros(2 * (seats - 1 - len(kept)), np.float32)
        observation["observation"] = np.concatenate([cards, own, *kept, empty_seats])
    return observation


def seated_action(view: View, number: SupportsIndex) -> Action:
    """`action_for(view, number)` for a policy that must move."""
    action = action_for(view, number)
    if action is None:
        raise IllegalAction("not_allowed", f"action {WAIT} is masked: a bot can't wait")
    return action
