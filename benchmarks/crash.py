"""Kills the server with SIGKILL at random moments while tables play, and looks for what is lost.

After each restart, every acknowledged move and every state that anyone was shown is looked for in
the stored records, and everyone must get back to their match with their first try.
"""

import argparse
import asyncio
import json
import random
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.players.crowd import Crowd, until
from harness.ledger import stored_records
from harness.ports import free_port
from harness.server import Server
from spitsplit.client import new_session

_SILENCE_SECONDS = 30
_START_UP_EVERY = 10
# Forty people who reconnect every few seconds are more than one address is allowed.
_ARGS = ("--limit", "requests=10000")


async def measure(options: argparse.Namespace, server: Server, folder: Path) -> Crowd:
    rng = random.Random(options.seed)
    async with new_session() as session:
        crowd = Crowd(session, server.url, rng)
        await crowd.sit_down(options.tables)
        for kill in range(1, options.kills + 1):
            async with crowd.playing(_SILENCE_SECONDS) as players:
                await crowd.all_back()
                await until(lambda: crowd.ledger.acknowledged > 40, "there is something to lose")
                await asyncio.sleep(rng.uniform(0, options.seconds))
                for player in crowd.players:
                    player.stays = False
                server.kill()
                await asyncio.wait(players)  # They read on, to the last byte that was sent.
            if options.forget:
                _forget(server.data_dir)
            began = time.monotonic()
            server.start()
            if kill % _START_UP_EVERY == 0:
                await _kill_while_starting(server, rng.uniform(0.7, 1) * (time.monotonic() - began))
            _audit(crowd, server.data_dir, folder / "audit")
            if sys.stderr.isatty():
                print(f"Kill {kill} of {options.kills}", end="\r", file=sys.stderr)
        if not options.forget:
            async with crowd.playing(_SILENCE_SECONDS):
                await crowd.all_back()
                await crowd.finish()
    return crowd


def _audit(crowd: Crowd, data: Path, scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    matches = crowd.ledger.matches
    crowd.ledger.audit(matches, stored_records(data, None, matches, scratch))


async def _kill_while_starting(server: Server, delay: float) -> None:
    """One more kill, at about the time that the store is being opened."""
    server.kill()
    starting = asyncio.create_task(asyncio.to_thread(server.start))
    await asyncio.sleep(delay)
    server.process.kill()
    with suppress(RuntimeError):
        await starting
    server.kill()
    server.start()


def _forget(data: Path) -> None:
    """Lose the latest commits, as a disk that only pretends to sync would."""
    log = data / "spitsplit.db-wal"
    log.write_bytes(log.read_bytes()[: log.stat().st_size * 9 // 10])
    (data / "spitsplit.db-shm").unlink()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=2, help="the longest play between kills")
    parser.add_argument("--seed", type=int, default=1, help="for the players and the moments")
    parser.add_argument(
        "--forget", action="store_true", help="damage the store, to show that losses are found"
    )
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), tempo=0.05, args=_ARGS, port=free_port()) as server,
    ):
        crowd = asyncio.run(measure(options, server, Path(folder)))
        ledger = crowd.ledger
        ledger.note_tracebacks(server.log)
    if refusals := sum(player.refusals for player in crowd.players):
        ledger.faults.append(f"{refusals} tries to reconnect failed")
    print(
        f"{options.kills} kills while {len(crowd.players)} people played at {options.tables}"
        f" tables, and {options.kills // _START_UP_EVERY} more while the server was starting"
    )
    print(f"Reconnections: {sum(p.drops for p in crowd.players):,}, failed tries {refusals}")
    print(ledger.summary())
    result = {"kills": options.kills, "acknowledged": ledger.acknowledged, "lost": ledger.lost}
    print(json.dumps(result))
    return int(bool(ledger.lost or ledger.faults))


if __name__ == "__main__":
    sys.exit(main())
