"""Shuffles that can be checked afterwards.

The server publishes the SHA-256 of a secret seed, and only then hears each player's entropy. Every
shuffle follows from all of these, so neither side can steer it. docs/records.md has the recipe.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec

from ..rules import Card, Deal, Event, Game, Reshuffle
from ._model import Note, RecordError

COMMIT = "seed_commit"
REVEAL = "seed_reveal"


class _Commit(msgspec.Struct):
    commitment: str
    entropy: list[str]


class _Reveal(msgspec.Struct):
    seed: str


def commitment_to(seed: str) -> str:
    """What is published in place of `seed` until the match ends."""
    return hashlib.sha256(seed.encode()).hexdigest()


def is_shuffle(event: Event | Note) -> bool:
    """Whether `event` holds the outcome of a shuffle."""
    return isinstance(event, Deal | Reshuffle)


class SeededShuffler:
    """The chance behind a match's `number`th deal or reshuffle, counted from 0."""

    def __init__(self, seed: str, entropy: Sequence[str], number: int) -> None:
        self._key = hashlib.sha256(":".join((seed, *entropy, str(number), "")).encode())
        self._draws = 0

    def lot(self, n: int) -> int:
        digest = self._key.copy()
        digest.update(b"%d" % self._draws)
        self._draws += 1
        return int.from_bytes(digest.digest()) % n  # 256 bits leave no bias that could be seen.

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        order = list(cards)
        for last in range(len(order) - 1, 0, -1):
            other = self.lot(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


class SeedCheck:
    """Confirms a record's shuffles, if it has seeds. `notes` are its notes by line number."""

    def __init__(self, notes: dict[int, Note], first_deal: int | None) -> None:
        self._number = 0
        self._commit: _Commit | None = None
        self._seed: str | None = None
        for line, note in notes.items():
            try:
                self._read(note, dealt=first_deal is not None and line > first_deal)
            except ValueError as error:
                raise RecordError(line, f"bad {note.kind} note: {error}") from None

    @property
    def commitment(self) -> str | None:
        """The commitment that the shuffles are checked against, if they can be checked."""
        return self._commit.commitment if self._commit and self._seed is not None else None

    def _read(self, note: Note, dealt: bool) -> None:
        if note.kind == COMMIT:
            if self._commit or dealt:
                raise ValueError("there may be only one, before the first deal")
            self._commit = msgspec.convert(note.data, _Commit)
        elif note.kind == REVEAL:
            if self._commit is None:
                raise ValueError(f"no {COMMIT} note comes before it")
            self._seed = msgspec.convert(note.data, _Reveal).seed
            if commitment_to(self._seed) != self._commit.commitment:
                raise ValueError("this is not the seed that was committed to")

    def follows(self, game: Game[Any], shuffle: Event) -> bool:
        """Whether `shuffle`, about to be applied to `game`, is the one that the seeds give."""
        if self._commit is None or self._seed is None:
            return True
        shuffler = SeededShuffler(self._seed, self._commit.entropy, self._number)
        self._number += 1
        return game._due(shuffler) == shuffle
