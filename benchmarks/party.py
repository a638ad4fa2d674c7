"""An arena of Speed on real sockets, with late joiners, leavers and a SIGKILL.

The party's final figures are checked against what each table told its players. Half of the leavers
say that they go, and half fall silent, as a dead phone does.
"""

import argparse
import asyncio
import json
import math
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from benchmarks.players.crowd import until
from benchmarks.players.party_guest import PartyGuest
from harness.ports import free_port
from harness.server import Server
from spitsplit.client import Api, JoinError, new_session

_STUCK_SECONDS = 45
"""The longest proper wait is 20 s for a no-show or 30 s for a new opponent, and then a deal."""
_TARGET_SECONDS = 3
_TOGETHER_SECONDS = 0.2  # Two who are given one table hear of it a moment apart.
_RECONNECT_SECONDS = 2  # The longest that a page waits between two tries.


class Run:
    """One arena. An eighth of its players join late, and another eighth leave."""

    def __init__(self, options: argparse.Namespace, server: Server) -> None:
        self.guests: list[PartyGuest] = []
        self.leavers: list[PartyGuest] = []
        self.stuck: set[PartyGuest] = set()
        self.restarts: list[tuple[float, float]] = []
        self.final: dict[str, Any] = {}
        self._options = options
        self._server = server
        self._rng = random.Random(options.seed)
        self._attending: dict[PartyGuest, asyncio.Task[None]] = {}

    async def play(self) -> None:
        options, rng, url = self._options, self._rng, self._server.url
        async with new_session() as session:
            host = Api(session, url)
            wanted = {"game": "speed", "format": "arena", "minutes": options.minutes}
            party = (await host.post("/api/parties", **wanted))["id"]
            rngs = [random.Random(rng.random()) for _ in range(options.players)]
            self.guests = [PartyGuest(Api(session, url), party, each) for each in rngs]
            few = options.players // 8
            late, early = self.guests[:few], self.guests[few:]
            self.leavers = early[:few]
            for guest in early:
                await self._join(guest)
            await until(lambda: all(guest.party for guest in early), "everyone has joined")
            for guest in early:
                guest.free_since = guest.progress_at = time.monotonic()
            await host.post(f"/api/parties/{party}/start")
            early[-1].reads_the_party = options.fault != "stuck"
            events = [
                *(self._at(rng.uniform(0.05, 0.6), self._join(guest)) for guest in late),
                *(self._at(rng.uniform(0.1, 0.8), self._leave(guest)) for guest in self.leavers),
                self._at(rng.uniform(0.5, 0.7), self._kill()),
            ]
            await asyncio.gather(self._watch(), *events)
            self.final = (await host.post(f"/api/parties/{party}/end"))["party"]
            for task in self._attending.values():
                task.cancel()
            await asyncio.wait(self._attending.values())

    async def _at(self, share: float, event: Awaitable[None]) -> None:
        await asyncio.sleep(share * self._options.minutes * 60)
        await event

    async def _join(self, guest: PartyGuest) -> None:
        self._attending[guest] = asyncio.create_task(guest.attend())

    async def _leave(self, guest: PartyGuest) -> None:
        self._attending[guest].cancel()
        if self.leavers.index(guest) % 2:
            with suppress(JoinError):
                await guest.api.post(f"{guest.path}/leave")

    async def _kill(self) -> None:
        began = time.monotonic()
        self._server.kill()
        if self._options.fault == "lost":
            _forget_a_win(self._server.data_dir)
        await asyncio.to_thread(self._server.start)
        self.restarts.append((began, time.monotonic() + _RECONNECT_SECONDS))

    async def _watch(self) -> None:
        """Look for stuck players until the party is over, and all who stayed have been told."""
        time_is_up = time.monotonic() + self._options.minutes * 60
        stayers = {guest for guest in self.guests if guest not in self.leavers}
        while waiting := {g for g in stayers - self.stuck if g.party.get("status") != "over"}:
            await asyncio.sleep(0.5)
            now = time.monotonic()
            latest = max(guest.progress_at for guest in stayers)
            for guest in waiting & set(self._attending):
                # Once time is up, those with no table are right to wait for the last matches.
                is_done = now > time_is_up and not guest.table_id
                if now - (latest if is_done else guest.progress_at) > _STUCK_SECONDS:
                    self.stuck.add(guest)

    def lost_results(self) -> int:
        """How far the standings are from what the players saw, whether too few or too many.

        A leaver does not see their last result, so they may have one more than they know of.
        """
        rows, lost = {row["id"]: row for row in self.final["guests"]}, 0
        for guest in set(self.guests) - self.stuck:
            seen = Counter((guest.forfeits | guest.outcomes).values())
            row = rows.get(guest.you["guest"], defaultdict(int))
            counted = Counter(
                win=row["wins"], draw=row["draws"], loss=row["losses"], void=seen["void"]
            )
            lost += (seen - counted).total()
            lost += max(0, (counted - seen).total() - (guest in self.leavers))
            lost += row["points"] != 2 * row["wins"] + row["draws"]
        return lost

    def pairing_seconds(self) -> list[float]:
        """For each table, how long one of its players had been free while anyone else was too.

        Waits that overlap the restart are left out.
        """
        waits = [(guest, *wait) for guest in self.guests for wait in guest.tables]
        by_table: dict[str, float] = defaultdict(float)
        for guest, table, free, told in waits:
            others = (
                max(since, free)
                for who, _, since, end in waits
                if who is not guest and end >= told - _TOGETHER_SECONDS
            )
            began = min([told, *others])
            if not any(began < back and down < told for down, back in self.restarts):
                by_table[table] = max(by_table[table], told - began)
        return sorted(by_table.values())


def _forget_a_win(data: Path) -> None:
    with closing(sqlite3.connect(data / "spitsplit.db")) as conn, conn:
        party = json.loads(conn.execute("SELECT body FROM parties").fetchone()[0])
        max(party["guests"], key=lambda guest: guest.get("wins", 0))["wins"] -= 1
        conn.execute("UPDATE parties SET body = ?", [json.dumps(party)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=64)
    parser.add_argument("--minutes", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1, help="for the players and the moments")
    parser.add_argument(
        "--fault", choices=["lost", "stuck"], help="cause one, to show that it is found"
    )
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), tempo=1, port=free_port()) as server,
    ):
        run = Run(options, server)
        asyncio.run(run.play())
        faults = server.log.count("Traceback")
    waits, lost = run.pairing_seconds(), run.lost_results()
    p99 = waits[math.ceil(0.99 * len(waits)) - 1]
    played = {table for guest in run.guests for table in guest.outcomes}
    forfeited = {table for guest in run.guests for table in guest.forfeits}
    print(f"{len(played)} matches played, {len(forfeited)} forfeited, {faults} server faults")
    print(f"{len(waits)} pairings: median {waits[len(waits) // 2]:.2f} s, most {waits[-1]:.2f} s")
    result = {
        "players": len(run.guests),
        "kills": len(run.restarts),
        "lost_results": lost,
        "stuck_players": len(run.stuck),
        "p99_pairing_s": round(p99, 2),
    }
    print(json.dumps(result))
    return int(bool(lost or run.stuck or faults or p99 > _TARGET_SECONDS))


if __name__ == "__main__":
    sys.exit(main())
