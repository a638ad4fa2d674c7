"""When to look for cyclic garbage.

Python's own schedule suits a busy server badly. Moves replace objects without adding to their
number, so the young generation grows huge before it is looked at, and at 1,000 tables that stopped
all play for 10 to 180 ms every second or so. Moves make no cycles; closed sockets and tables do.
So we collect only when memory has really grown.
"""

import asyncio
import gc
import sys

_GROWTH = 1.25
_LOOK_SECONDS = 2


async def collect_when_grown() -> None:
    """Take over from the automatic collector, until cancelled."""
    gc.freeze()  # What is loaded by now stays for good.
    gc.disable()
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        now = sys.getallocatedblocks()
        if now > blocks * _GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()
        blocks = min(blocks, now)
