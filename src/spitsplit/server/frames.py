"""The WebSocket frames that we write and read ourselves (RFC 6455, section 5.2)."""

import asyncio
from abc import abstractmethod
from struct import Struct

from .http import encode_into

# A frame's first byte, when it is a whole message.
TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A

_SHORT, _MEDIUM, _LONG = Struct("!BB").pack, Struct("!BBH").pack, Struct("!BBQ").pack
_MASKED = 0x80
_HEAD = 6  # Of a short frame from a client: its kind, its size and the mask.
_LONGEST_READ = 1024
_buffer = bytearray(_MEDIUM(TEXT, 126, 0))
_MEDIUM_HEAD = len(_buffer)


def frame(payload: bytes, kind: int = TEXT) -> bytes:
    """`payload` as one frame from a server."""
    size = len(payload)
    if size < 126:
        return _SHORT(kind, size) + payload
    return (_MEDIUM(kind, 126, size) if size < 65536 else _LONG(kind, 127, size)) + payload


def json_frame(value: object) -> bytes:
    """`value` as a frame of JSON. One buffer serves all, so none has to be grown for it."""
    encode_into(value, _buffer, _MEDIUM_HEAD)
    size = len(_buffer) - _MEDIUM_HEAD
    if not 126 <= size < 65536:
        return frame(bytes(_buffer[_MEDIUM_HEAD:]))
    _buffer[2], _buffer[3] = size >> 8, size & 0xFF
    return bytes(_buffer)


class FastLane(asyncio.Protocol):
    """Reads short, whole texts and pongs, which is all that play consists of.

    aiohttp wakes a task for each message, which adds a good deal to what a move costs. So we stand
    in front of it. At the first frame of any other sort, or part of one, we step aside for good,
    and aiohttp reads on from there: fragments, long messages, errors and closing are its business.
    """

    __slots__ = ("_behind", "_transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        behind = transport.get_protocol()
        assert isinstance(behind, asyncio.Protocol)
        self._behind, self._transport = behind, transport
        transport.set_protocol(self)

    @abstractmethod
    def hear(self, kind: int, payload: bytes) -> None:
        """A message has come."""

    def data_received(self, data: bytes) -> None:
        while _HEAD <= len(data) <= _LONGEST_READ:
            kind, size = data[0], data[1] - _MASKED
            end = _HEAD + size
            if kind not in (TEXT, PONG) or not 0 <= size < 126 or len(data) < end:
                break
            mask = int.from_bytes((data[2:_HEAD] * 32)[:size])
            self.hear(kind, (int.from_bytes(data[_HEAD:end]) ^ mask).to_bytes(size))
            data = data[end:]
        if data:
            self._transport.set_protocol(self._behind)
            self._behind.data_received(data)

    def eof_received(self) -> bool | None:
        return self._behind.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._behind.connection_lost(exc)

    def pause_writing(self) -> None:
        self._behind.pause_writing()

    def resume_writing(self) -> None:
        self._behind.resume_writing()
