"""Listening, and stopping on a signal."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from aiohttp import web

from ..store.database import open_store
from ..store.store import Store
from .addresses import EVERYWHERE, http_origin, lan_addresses
from .app import make_app
from .context import CONTEXT
from .garbage import collect_when_grown
from .metrics import metrics_app
from .settings import Settings

log = logging.getLogger(__name__)

Announce = Callable[[str, list[str], str], None]
"""Is given the address on this machine, those for other devices, and where matches are kept."""


class CantListen(Exception):
    """The address or port won't do. The message says why."""


def run(settings: Settings, announce: Announce) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises CantListen or StoreError."""
    allow_many_sockets()
    store = open_store(settings.data, settings.database)
    with store, asyncio.Runner(loop_factory=new_loop) as runner, suppress(KeyboardInterrupt):
        runner.run(_serve(settings, store, announce))


def new_loop() -> asyncio.AbstractEventLoop:
    """uvloop, where it exists."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(settings: Settings, store: Store, announce: Announce) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    app = make_app(settings, store)
    async with AsyncExitStack() as stack:
        port = await _listen(stack, app, settings.host, settings.port, "--port")
        ports = {"port": port}
        if settings.metrics:
            metrics = metrics_app(app[CONTEXT])
            ports["metrics_port"] = await _listen(stack, metrics, *settings.metrics, "--metrics")
        everywhere = settings.host in EVERYWHERE
        others = [http_origin(host, port) for host in lan_addresses()] if everywhere else []
        app[CONTEXT].lan_origin = others[0] if others else None
        own = http_origin("127.0.0.1" if everywhere else settings.host, port)
        if settings.host == "::":
            own = http_origin("::1", port)
        stack.callback(asyncio.create_task(collect_when_grown(app[CONTEXT].sockets.total)).cancel)
        log.info("listening", extra=ports)
        announce(own, others, store.location)
        await stop.wait()
    log.info("stopped")


async def _listen(
    stack: AsyncExitStack, app: web.Application, host: str, port: int, flag: str
) -> int:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    try:
        await web.TCPSite(runner, host, port, backlog=1024).start()
    except (socket.gaierror, UnicodeError):
        raise CantListen(f"can't listen on {host}: there is no such host") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CantListen(f"port {port} is already in use: choose another with {flag}") from None
        why = (
            os.strerror(error.errno).lower() if error.errno else "it is not this machine's address"
        )
        raise CantListen(f"can't listen on {host}, port {port}: {why}") from None
    return int(runner.addresses[0][1])


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would stop us at about 500 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
