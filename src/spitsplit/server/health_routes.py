"""What a supervisor or a load balancer asks."""

import asyncio

from aiohttp import web

from .context import context
from .http import Refusal

routes = web.RouteTableDef()

_PING_SECONDS = 2


@routes.get("/healthz")
async def alive(request: web.Request) -> web.Response:
    return web.Response(text="ok\n")


@routes.get("/readyz")
async def ready(request: web.Request) -> web.Response:
    server = context(request)
    if server.rooms.stopping:
        raise Refusal(503, "restarting", "the server is stopping")
    if server.rooms.saver.trouble:
        raise Refusal(503, "storage", "the server can't save")
    try:
        await asyncio.wait_for(server.db(server.store.ping), _PING_SECONDS)
    except TimeoutError:
        raise Refusal(503, "storage", "the database does not answer") from None
    return web.Response(text="ready\n")
