"""A table's WebSocket: letting it in, and reading it."""

import asyncio

from aiohttp import WSMsgType, web

from ..table.line import PING_EVERY
from .addresses import client_address, table_link
from .clock import now
from .connection import BUSY, NOT_FOUND, Connection
from .context import Context, context
from .http import Refusal
from .identity import player_of
from .settings import MESSAGE_BYTES
from .wire import BadMessage, error_message, read_command

routes = web.RouteTableDef()

# A socket may run this far ahead of its rate before it is refused, and then cut off.
_BURST_MS = 3000
_FLOOD_MS = 10_000
# Messages over MESSAGE_BYTES get a refusal. Past this size they aren't even read.
_READ_BYTES = 16 * MESSAGE_BYTES


@routes.get("/api/tables/{table}/ws")
async def table_socket(request: web.Request) -> web.StreamResponse:
    server, player, address = context(request), player_of(request), client_address(request)
    socket = web.WebSocketResponse(
        autoclose=False,
        autoping=False,
        compress=False,
        max_msg_size=_READ_BYTES,
        decode_text=False,
        timeout=2,
    )
    if not socket.can_prepare(request):
        raise Refusal(400, "malformed", "this address takes a WebSocket")
    server.sockets[address] += 1
    try:
        if server.sockets[address] > server.settings.limits.sockets:
            raise Refusal(429, "too_fast", "too many sockets from one address")
        room = await server.rooms.open(request.match_info["table"])
        await socket.prepare(request)
        if request.transport:
            # With no name of its own, a window is no other's reload.
            tab = request.query.get("tab", "")[:64] or f"unnamed {id(socket)}"
            link = table_link(request, room.row.id)
            connection = Connection(request.transport, room, player, tab, link)
            take = request.query.get("take") == "1"
            # A task of its own, so that a message doesn't wake the whole stack of handlers.
            await asyncio.create_task(_serve(server, socket, connection, take))
    except Refusal as refusal:
        if refusal.code not in ("not_found", "server_full", "too_fast"):
            raise
        await socket.prepare(request)  # A page can read a close code, but no HTTP status.
        code = NOT_FOUND if refusal.code == "not_found" else BUSY
        await socket.close(code=code, message=refusal.code.encode())
    except ConnectionError:
        return socket if socket.prepared else web.Response(status=400)
    finally:
        server.sockets[address] -= 1
        if not server.sockets[address]:
            del server.sockets[address]
    return socket


async def _serve(
    server: Context, socket: "web.WebSocketResponse[bool]", connection: Connection, take: bool
) -> None:
    room = connection.room
    cost = 1000 / max(server.settings.limits.commands, 1)
    paid_until = 0.0
    try:
        room.attach(connection, take)
        server.pulse.add(connection)
        while True:
            message = await socket.receive()
            kind, time = message.type, now()
            if kind not in _LIVE:
                break
            if not connection.open:
                continue
            connection.heard = time
            paid_until = max(paid_until, time) + cost
            if paid_until > time + _FLOOD_MS:
                connection.close(BUSY, "too_fast")
                room.detach(connection)
            elif kind is WSMsgType.PONG:
                _measure(server, connection, message.data, time)
            elif kind is WSMsgType.PING:
                connection.pong(bytes(message.data))
            else:
                _command(connection, message.data, time, paid_until > time + _BURST_MS)
    except ConnectionError:
        pass
    except Exception:
        room.fail()
    finally:
        connection.finish()
        server.pulse.remove(connection)
        room.detach(connection)


_LIVE = frozenset((WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG))


def _command(connection: Connection, data: bytes, time: float, too_fast: bool) -> None:
    if len(data) > MESSAGE_BYTES:
        connection.send(error_message("too_large", f"over {MESSAGE_BYTES} bytes", None))
        return
    try:
        command_id, command = read_command(data)
    except BadMessage as bad:
        connection.send(error_message("malformed", str(bad), bad.id))
        return
    if too_fast:
        connection.send(error_message("too_fast", "too many commands a second", command_id))
    else:
        connection.room.submit(connection, command_id, command, time)


def _measure(server: Context, connection: Connection, payload: bytes, time: float) -> None:
    round_trip = connection.round_trip(payload, time)
    if round_trip is None:
        return
    line, sitting, wait = connection.line, connection.room.sitting, float(PING_EVERY)
    if connection.seats and line and sitting:
        sitting.table.measure(line, round_trip)
        wait = line.ping_wait
    elif len(connection.round_trips) < 3:
        wait /= 10
    server.pulse.answered(connection, wait, time)
