"""What every request passes through: Origin, rate, errors and safety headers."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from ..store.errors import StoreError
from .addresses import client_address, is_own_origin, origin_of
from .context import context
from .http import Refusal
from .page_routes import page

log = logging.getLogger(__name__)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self';"
    " base-uri 'self'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
_HOST_SIGNS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]/")
_CODES = {404: "not_found", 405: "not_allowed", 413: "too_large"}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    server = context(request)
    is_api = request.path.startswith(f"{server.settings.prefix}/api/")
    try:
        if not _HOST_SIGNS.issuperset(origin_of(request).lower()) or len(request.host) > 260:
            raise Refusal(400, "malformed", "that is no host name")
        if is_api:
            if not is_own_origin(request):
                raise Refusal(403, "bad_origin", "requests from other sites are refused")
            address = client_address(request)
            if not server.requests.allows(address):
                raise Refusal(429, "too_fast", "too many requests from one address")
            server.requests.spend(address)
        return await handler(request)
    except Refusal as refusal:
        return refusal.response()
    except StoreError as error:
        log.warning("the store failed", extra={"cause": str(error)})
        return Refusal(503, "storage", "the server can't reach its database just now").response()
    except web.HTTPClientError as error:
        if error.status == 404 and not is_api:
            return await page(request, 404)
        return Refusal(error.status, _CODES.get(error.status, "malformed"), error.reason).response()


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if response.status == 101:
        return
    policy = _POLICY
    if response.content_type == "text/html":
        # Older Safari doesn't count a WebSocket as 'self'.
        policy += f" ws{origin_of(request).removeprefix('http')}"
        response.headers["Referrer-Policy"] = "same-origin"
    if response.content_type not in ("text/javascript", "text/css"):  # It means nothing on these.
        response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
