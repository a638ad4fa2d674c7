"""The messages on a socket, other than the table's own states. See docs/protocol.md."""

from typing import Annotated, Any

import msgspec

from ..table.messages import Command
from ..table.pace import PING_CAP
from .http import encode

PROTOCOL = 1


class _Envelope(msgspec.Struct, gc=False):
    id: Annotated[int, msgspec.Meta(ge=1, le=2**53)]


class BadMessage(Exception):
    """A message that is no command. `id` is its id, if that much could be read."""

    def __init__(self, why: str, command_id: int | None) -> None:
        super().__init__(why)
        self.id = command_id


_read_envelope = msgspec.json.Decoder(_Envelope).decode
_read_command = msgspec.json.Decoder(Command).decode


def read_command(data: bytes) -> tuple[int, Command]:
    """A message's id and command. Raises BadMessage, and nothing else."""
    command_id = None
    try:
        command_id = _read_envelope(data).id
        return command_id, _read_command(data)
    except (ValueError, RecursionError) as error:
        raise BadMessage(str(error)[:200], command_id) from None


def error_message(code: str, message: str, command_id: int | None) -> bytes:
    error: dict[str, Any] = {"type": "error", "code": code, "message": message}
    return encode(error if command_id is None else error | {"id": command_id})


def pings_message(pings: list[int | None]) -> bytes:
    return encode({"type": "pings", "ms": pings, "cap": PING_CAP})


def trouble_message(trouble: bool) -> bytes:
    return encode({"type": "trouble", "code": "storage" if trouble else None})
