"""A WebSocket that comes back when it is cut off, as the page's does."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import msgspec

from ..table.messages import Command
from ._api import Api
from ._errors import JoinError, NoAnswer

log = logging.getLogger(__package__)

SILENCE_SECONDS = 5.0
"""The server speaks at least every 3 s, so a socket that is silent for this long is dead."""
PATIENCE_SECONDS = 120.0

_RETRY_SECONDS = (0, 0.25, 0.5, 1, 1.5)
_BUSY_SECONDS = 5
# A socket that closes sooner is one more failure, or a server that hangs up at once is hammered.
_STEADY_SECONDS = 2
_ELSEWHERE, _GONE, _BUSY = 4001, 4004, 4029


class CutOff(NamedTuple):
    """A socket has closed. If it had not `opened`, a try to connect has failed."""

    opened: bool


class Socket:
    """The socket at `path`. It is given up after `patience` seconds without a steady connection."""

    def __init__(
        self,
        api: Api,
        path: str,
        *,
        silence: float = SILENCE_SECONDS,
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        self._api = api
        self._path = path
        self._silence = silence
        self._patience = patience
        self._open: aiohttp.ClientWebSocketResponse | None = None

    async def messages(self) -> AsyncGenerator[dict[str, Any] | CutOff]:
        """All that comes, until the server says that the place is gone. Raises JoinError.

        Pings are answered only while this is being read, so do nothing slow between two messages.
        """
        failures, lost_at = 0, time.monotonic()
        while True:
            heard_at, code, why = None, None, "the server keeps hanging up"
            try:
                async with asyncio.timeout(self._silence):
                    socket = self._open = await self._api.connect(self._path)
            except (NoAnswer, TimeoutError) as error:
                why = str(error) or f"{self._api.url} does not answer"
            else:
                try:
                    while (message := await self._receive(socket)) is not None:
                        if heard_at is None and failures:
                            log.warning("Connected again.")
                        heard_at = heard_at or time.monotonic()
                        yield message
                    code = socket.close_code
                finally:
                    self._open = None
                    await socket.close()
            if code == _GONE:
                return
            if code == _ELSEWHERE:
                raise JoinError("another program or window has taken the seat")
            yield CutOff(heard_at is not None)
            now = time.monotonic()
            if heard_at and now - heard_at > _STEADY_SECONDS:
                failures, lost_at = 0, now
            if now - lost_at > self._patience:
                raise JoinError(f"gave up after {self._patience:.0f} s: {why}")
            if heard_at or not failures:
                log.warning("The connection was lost. Trying for up to %.0f s.", self._patience)
            wait = _RETRY_SECONDS[min(failures, len(_RETRY_SECONDS) - 1)]
            failures += 1
            # The wait varies, so that a restarted server doesn't get every retry at once.
            jitter = random.uniform(0.75, 1.25)
            await asyncio.sleep((_BUSY_SECONDS if code == _BUSY else wait) * jitter)

    async def send(self, command_id: int, command: Command) -> None:
        """The command is lost if the socket is down."""
        if self._open:
            with suppress(aiohttp.ClientError, OSError):
                await self._open.send_json({"id": command_id, **msgspec.to_builtins(command)})

    async def _receive(self, socket: aiohttp.ClientWebSocketResponse) -> dict[str, Any] | None:
        while True:
            try:
                frame = await socket.receive(self._silence)
            except TimeoutError:
                return None
            except ConnectionError:
                continue  # Answering a ping failed. What the server sent before that still counts.
            if frame.type is not aiohttp.WSMsgType.TEXT:
                return None
            try:
                return msgspec.json.decode(frame.data, type=dict[str, Any])
            except (ValueError, RecursionError):
                raise self._api.not_our_server() from None
