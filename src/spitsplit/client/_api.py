"""One player's requests to one server."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import msgspec

from ._errors import JoinError, NoAnswer, Refused

_REQUEST_SECONDS = 10
_CLOSE_SECONDS = 0.01  # Like the page, wait for no goodbye.


class _Refusal(msgspec.Struct):
    code: str
    message: str


def new_session(**connector: Any) -> aiohttp.ClientSession:
    """A session for any number of players, who share no cookie and no connection."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, force_close=True, **connector),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=_REQUEST_SECONDS),
        middlewares=[_refuse_redirects],
    )


async def _refuse_redirects(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Keeps to the address that the user gave. `ws_connect` has no switch for that."""
    response = await send(request)
    if 300 <= response.status < 400:
        response.close()
        target = response.headers.get("Location", "")
        raise JoinError(
            f"{request.url.origin()} redirects to {target!r:.100}; "
            "if you trust that server, give the table's link there"
        )
    return response


class Api:
    """The server at `url`, as the holder of `secret` sees it. Every failure is a JoinError."""

    def __init__(self, session: aiohttp.ClientSession, url: str, secret: str | None = None) -> None:
        self.url = url
        self._session = session
        self._headers = {"Authorization": f"Bearer {secret or secrets.token_urlsafe(32)}"}

    async def get(self, path: str) -> Any:
        return await self._request("GET", path, None)

    async def post(self, path: str, **body: Any) -> Any:
        return await self._request("POST", path, body)

    async def connect(self, path: str) -> aiohttp.ClientWebSocketResponse:
        with self._reaching():
            return await self._session.ws_connect(
                self.url + path,
                headers=self._headers,
                timeout=aiohttp.ClientWSTimeout(ws_close=_CLOSE_SECONDS),
            )

    async def _request(self, method: str, path: str, body: Any) -> Any:
        with self._reaching():
            sending = self._session.request(
                method, self.url + path, json=body, headers=self._headers
            )
            async with sending as response:
                data = await response.read()
        if response.status >= 500 or response.status == 429:
            raise NoAnswer(f"{self.url} can't answer just now (status {response.status})")
        try:
            if response.ok:
                return msgspec.json.decode(data, type=dict[str, Any])
            refusal = msgspec.json.decode(data, type=_Refusal)
        except (ValueError, RecursionError):
            raise self.not_our_server() from None
        raise Refused(refusal.code, f"the server refused: {refusal.message:.200}")

    def not_our_server(self) -> JoinError:
        return JoinError(f"{self.url} does not answer as a Spit & Split server does")

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            raise NoAnswer(f"can't reach {self.url}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    match error:
        case TimeoutError():
            return "it does not answer"
        case aiohttp.ClientConnectorCertificateError():
            return "its certificate is not trusted"
        case aiohttp.ClientSSLError():
            return "it does not speak HTTPS"
        case aiohttp.ClientConnectorDNSError() | aiohttp.InvalidURL() | UnicodeError():
            return "no host has that name"
        case aiohttp.ClientConnectorError(os_error=ConnectionRefusedError()):
            return "nothing is listening there"
        case aiohttp.WSServerHandshakeError():
            return f"it refused a WebSocket with status {error.status}"
        case OSError(errno=int(number)):
            return os.strerror(number)
    return "it hung up, or does not speak HTTP"
