"""Three servers on one PostgreSQL behind deploy/nginx.conf, failing while tables play.

Servers are killed, one is frozen and thawed, and PostgreSQL crashes and restarts. After each
failure every acknowledged move and every state shown is looked for in the stored records. A table
is ready to resume when all its people are back and only the countdown is left.
"""

import argparse
import asyncio
import json
import random
import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.players.crowd import Crowd, until
from harness import nginx, postgres
from harness.ledger import stored_records
from harness.ports import free_port
from harness.server import Server
from spitsplit.client import SILENCE_SECONDS, new_session

TARGET_SECONDS = 5


class Cluster:
    """The processes, which end with `stack`."""

    def __init__(self, stack: ExitStack) -> None:
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.postgres = stack.enter_context(postgres.Postgres(fsync=True))
        self.metrics_ports: dict[Server, int] = {}
        for _ in range(3):
            port = free_port()
            # Everyone is at one address here, and all records are fetched at once.
            args = ("--trust-proxy", "--metrics", port, "--limit", "requests=10000")
            env = {"SPITSPLIT_DATABASE": self.postgres.url}
            server = Server(self.folder, tempo=0.2, args=args, env=env, port=free_port())
            self.metrics_ports[stack.enter_context(server)] = port
        ports = [server.port for server in self.metrics_ports]
        self.nginx = stack.enter_context(nginx.Nginx("nginx.conf", ports))


class Trial:
    """Does the harm, and times the recovery."""

    def __init__(self, cluster: Cluster, session: aiohttp.ClientSession, seed: int) -> None:
        self._cluster = cluster
        self._session = session
        self._rng = random.Random(seed)
        self.crowd = Crowd(session, cluster.nginx.url, self._rng)

    async def play_a_while(self) -> None:
        """Audit all that was said before this, and let play run on to a random moment."""
        await self.crowd.all_back()
        ledger, matches = self.crowd.ledger, self.crowd.ledger.so_far()
        with tempfile.TemporaryDirectory() as scratch:
            where = None, self._cluster.postgres.url, matches, Path(scratch, "audit")
            await asyncio.to_thread(lambda: ledger.audit(matches, stored_records(*where)))
        await asyncio.sleep(self._rng.uniform(2, 5))

    async def kill(self) -> list[float]:
        server, times = await self._strike(signal.SIGKILL)
        server.kill()
        await asyncio.to_thread(server.start)
        return times

    async def freeze(self) -> list[float]:
        """The server thaws after play has gone on without it, still thinking it has its tables."""
        try:
            _, times = await self._strike(signal.SIGSTOP)
            await asyncio.sleep(2)
        finally:
            for server in self._cluster.metrics_ports:
                server.process.send_signal(signal.SIGCONT)
        return times

    async def crash_database(self) -> float:
        """Seconds from PostgreSQL's return until every table is ready to resume."""
        database = self._cluster.postgres
        await asyncio.to_thread(database.stop, "immediate")
        await until(lambda: any(p.trouble for p in self.crowd.players), "play has paused")
        await asyncio.sleep(2)
        await asyncio.to_thread(database.start)
        began, tables = time.monotonic(), self.crowd.tables
        before = [sum(player.moves for player in table) for table in tables]
        await self.crowd.all_back()
        seconds = time.monotonic() - began
        await until(
            lambda: all(sum(p.moves for p in t) > n for t, n in zip(tables, before, strict=True)),
            "every table plays again",
        )
        return seconds

    async def _strike(self, how: signal.Signals) -> tuple[Server, list[float]]:
        """Signal a server that has players. Returns how long each table that it cut off took."""
        tables = self.crowd.tables
        before = [sum(player.drops for player in table) for table in tables]
        sockets = {server: await self._sockets(server) for server in self._cluster.metrics_ports}
        (victim,) = self._rng.choices(list(sockets), list(sockets.values()))
        began = time.monotonic()
        victim.process.send_signal(how)
        resumed: dict[int, tuple[int, float]] = {}

        def all_resumed() -> bool:
            drops = [sum(p.drops for p in t) - n for t, n in zip(tables, before, strict=True)]
            cut_off = {at for at, count in enumerate(drops) if count}
            for at in cut_off:
                if not all(player.can_play for player in tables[at]):
                    resumed.pop(at, None)
                elif at not in resumed or resumed[at][0] != drops[at]:
                    resumed[at] = drops[at], time.monotonic() - began
            return sum(drops) >= sockets[victim] and cut_off == resumed.keys()

        await until(all_resumed, "the server's tables are ready to resume")
        return victim, [seconds for _, seconds in resumed.values()]

    async def _sockets(self, server: Server) -> float:
        address = f"http://127.0.0.1:{self._cluster.metrics_ports[server]}/metrics"
        async with self._session.get(address) as response:
            metrics = text_string_to_metric_families(await response.text())
        return next(m.samples[0].value for m in metrics if m.name == "spitsplit_sockets")


def _spread(times: list[float]) -> str:
    median = statistics.median(times)
    return f"{len(times)} tables ready to resume in {median:.2f} s, at worst {max(times):.2f} s"


async def measure(cluster: Cluster, options: argparse.Namespace) -> int:
    times: list[float] = []
    async with new_session(ssl=cluster.nginx.tls) as session:
        trial = Trial(cluster, session, options.seed)
        await trial.crowd.sit_down(options.tables)
        async with trial.crowd.playing(SILENCE_SECONDS):
            for kill in range(options.kills):
                await trial.play_a_while()
                if kill == options.kills // 3:
                    print(f"Freeze: {_spread(await trial.freeze())}")
                    await trial.play_a_while()
                if kill == options.kills * 2 // 3:
                    seconds = await trial.crash_database()
                    print(f"PostgreSQL: all tables ready {seconds:.2f} s after its return")
                    await trial.play_a_while()
                times += (these := await trial.kill())
                print(f"Kill {kill + 1}: {_spread(these)}", flush=True)
            await trial.crowd.finish()
    ledger = trial.crowd.ledger
    for server in cluster.metrics_ports:
        ledger.note_tracebacks(server.log)
    print(f"All kills: {_spread(times)}")
    print(ledger.summary())
    worst = round(max(times), 2)
    print(json.dumps({"kills": options.kills, "lost": ledger.lost, "worst_resume_s": worst}))
    return int(bool(ledger.lost or ledger.faults or worst > TARGET_SECONDS))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=12)
    parser.add_argument("--tables", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1, help="for the players and the moments")
    options = parser.parse_args()
    if not postgres.find_programs():
        sys.exit(postgres.MISSING)
    if not nginx.find_nginx():
        sys.exit(nginx.MISSING)
    with ExitStack() as stack:
        return asyncio.run(measure(Cluster(stack), options))


if __name__ == "__main__":
    sys.exit(main())
