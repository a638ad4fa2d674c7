"""The three games for reinforcement learning, and policies as bots. They need the `rl` extra."""

from importlib.util import find_spec as _find_spec

if not (_find_spec("pettingzoo") and _find_spec("gymnasium")):
    raise ModuleNotFoundError(
        'spitsplit.envs needs the rl extra: in a clone, run pip install ".[rl]"', name="pettingzoo"
    )

from . import speed_v0, spit_v0, split_v0
from ._encoding import Observation, action_for, observe
from ._one_seat import OneSeatEnv
from ._policy import PolicyBot

__all__ = [
    "Observation",
    "OneSeatEnv",
    "PolicyBot",
    "action_for",
    "observe",
    "speed_v0",
    "spit_v0",
    "split_v0",
]
