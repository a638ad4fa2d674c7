"""Seats the benchmarks' people. They play through `spitsplit.client`, as a joined bot does."""

from collections.abc import Sequence
from typing import Any

from spitsplit.client import Api


async def seat_together(
    people: Sequence[Api], game: str, rules: dict[str, Any], bots: Sequence[str] = ()
) -> str:
    """The first of `people` makes a table, and the others join it in order. Returns its id."""
    seats = [
        {"kind": "me", "name": ""},
        *({"kind": "open"} for _ in people[1:]),
        *({"kind": "bot", "bot": bot} for bot in bots),
    ]
    made = await people[0].post("/api/tables", game=game, rules=rules, seats=seats)
    for person in people[1:]:
        await person.post(f"/api/tables/{made['id']}/join", name="")
    return str(made["id"])
