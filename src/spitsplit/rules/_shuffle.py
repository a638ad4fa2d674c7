"""Where a game gets its chance from."""

import random
from collections.abc import Sequence
from typing import Protocol

from ._cards import Card


class Shuffler(Protocol):
    """A source of shuffles and lots. Games always pass `cards` sorted."""

    def shuffle(self, cards: Sequence[Card]) -> list[Card]: ...

    def lot(self, n: int) -> int: ...


class RandomShuffler:
    """Shuffles from a generator of its own."""

    def __init__(self, seed: int | str | None) -> None:
        self._random = random.Random(seed)

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        order = list(cards)
        self._random.shuffle(order)
        return order

    def lot(self, n: int) -> int:
        return self._random.randrange(n)
