"""The client printed in docs/protocol.md plays a match."""

import asyncio
import re
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"


async def test_the_documented_client_plays_a_seat_to_the_end(new_client):
    [code] = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    host = new_client()
    await host.connect(await host.create("speed"))
    script = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, host.table["link"], stdout=asyncio.subprocess.PIPE
    )
    await host.play()
    printed, _ = await script.communicate()
    assert printed.decode().strip() == f"winners: {host.view['winners']}"
    assert host.view["draw"][1] < 15
