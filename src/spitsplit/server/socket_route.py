"""A table's WebSocket: letting it in, and reading it."""

from aiohttp import WSMsgType, web

from .addresses import client_address, table_link
from .connection import BUSY, NOT_FOUND, Connection
from .context import Context, context
from .frames import PING, PONG, TEXT
from .http import Refusal
from .identity import player_of
from .reader import Reader
from .settings import MESSAGE_BYTES

routes = web.RouteTableDef()

_KINDS = {WSMsgType.TEXT: TEXT, WSMsgType.BINARY: TEXT, WSMsgType.PING: PING, WSMsgType.PONG: PONG}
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
            await _serve(server, socket, connection, request.query.get("take") == "1")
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
    reader = Reader(connection, server.pulse, server.settings.limits.commands)
    try:
        room.attach(connection, take)
        server.pulse.add(connection)
        while (message := await socket.receive()).type in _KINDS:  # What the fast lane passes on.
            reader.hear(_KINDS[message.type], bytes(message.data))
    except ConnectionError:
        pass
    except Exception:
        room.fail()
    finally:
        connection.finish()
        server.pulse.remove(connection)
        room.detach(connection)
