"""PettingZoo environments for the three games. They need the `rl` extra."""

from importlib.util import find_spec as _find_spec

if _find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        'spitsplit.envs needs the rl extra: in a clone, run pip install ".[rl]"', name="pettingzoo"
    )

from . import speed_v0, spit_v0, split_v0

__all__ = ["speed_v0", "spit_v0", "split_v0"]
