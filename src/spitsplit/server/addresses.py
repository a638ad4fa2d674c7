"""Where a request comes from, where it was sent, and what address to give a friend."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
from aiohttp import web

from .context import context

EVERYWHERE = ("0.0.0.0", "::")
# Bridges and tunnels have private addresses too, but no phone is on them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "zt", "lxc")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses that another device may reach, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                home = text.startswith("192.168.")
                found.append((virtual, not address.is_private, not home, text))
    return [entry[-1] for entry in sorted(found)]


def http_origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _forwarded(request: web.Request, header: str) -> str | None:
    """What our own proxy put in `header`: the last value, as a client can send the others."""
    if not context(request).settings.trust_proxy:
        return None
    return ",".join(request.headers.getall(header, ())).rpartition(",")[2].strip() or None


def client_address(request: web.Request) -> str:
    """The address that limits count against. An IPv6 household has a whole /64."""
    text = _forwarded(request, "X-Forwarded-For") or request.remote or ""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text[:64]
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def origin_of(request: web.Request) -> str:
    """The scheme, host and port that the browser used."""
    host = _forwarded(request, "X-Forwarded-Host") or request.host
    public = context(request).settings.public_origin
    if public and public.partition("://")[2] == host.lower():
        return public
    scheme = "https" if _forwarded(request, "X-Forwarded-Proto") == "https" else "http"
    return f"{scheme}://{host}"


def is_own_origin(request: web.Request) -> bool:
    """Whether no other site's page made this request. Programs send no Origin."""
    origin = request.headers.get("Origin")
    own = (origin_of(request).lower(), context(request).settings.public_origin)
    return origin is None or origin.lower() in own


def table_link(request: web.Request, table_id: str) -> str:
    """The invitation."""
    return shared_link(request, f"t/{table_id}")


def shared_link(request: web.Request, path: str) -> str:
    """A page's address for another device. A host who plays on localhost must not hand that out."""
    server = context(request)
    origin = server.settings.public_origin or origin_of(request)
    if server.lan_origin and _is_local(origin):
        origin = server.lan_origin
    return f"{origin}{server.settings.prefix}/{path}"


def _is_local(origin: str) -> bool:
    try:
        host = urlsplit(origin).hostname or ""
        return host in ("localhost", *EVERYWHERE) or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
