"""Spit as a PettingZoo parallel environment. docs/environments.md lists its numbers."""

from typing import Any

from ._race import RaceEnv

__all__ = ["parallel_env"]


def parallel_env(
    *, max_cycles: int = 10_000, render_mode: str | None = None, **rules: Any
) -> RaceEnv:
    """A match of Spit under the house `rules`, cut short after `max_cycles` ticks."""
    return RaceEnv("spit", rules, max_cycles, render_mode)
