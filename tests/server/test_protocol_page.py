"""The client printed in the first release's docs/protocol.md still plays a match."""

import asyncio
import sys
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "fixtures" / "programs" / "seat.py"


@pytest.mark.parametrize("rules", [{}, {"handicap": -1}])
async def test_the_released_client_plays_a_seat_to_the_end(new_client, rules):
    host = new_client()
    await host.connect(await host.create("speed", rules=rules))
    script = await asyncio.create_subprocess_exec(
        sys.executable, RELEASED, host.table["link"], stdout=asyncio.subprocess.PIPE
    )
    await host.play()
    printed, _ = await script.communicate()
    assert printed.decode().strip() == f"winners: {host.view['winners']}"
    assert host.view["draw"][1] < 15
