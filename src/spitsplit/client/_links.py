"""Reads a link as people paste it."""

import re
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from ._errors import JoinError

_EXAMPLE = "http://127.0.0.1:8052/t/ID"
_AROUND = " \t\r\n<>\"'().,"
_TABLE = re.compile(r"(.*?)(?:/t|/api/tables)/([\w-]+)", re.ASCII)
# A code has no vowels, so it can't be mistaken for the last word of a server's path.
_CODE = re.compile(r"(.*)/((?:[FHJKLMQRWXY2-9]-?){6})", re.IGNORECASE | re.ASCII)
_OTHER = re.compile(r".*/([pm])/[a-z0-9]{16}(?:/screen)?")
_NEARBY = re.compile(r"[\d.]+|[^.]+|.+\.(local|localhost|lan)")

PARTY = "that is a party's link or code, and a bot can only join an ordinary table"


class TableLink(NamedTuple):
    """`server` has no slash at its end. `table` is an id or a code."""

    server: str
    table: str


def table_link(link: str) -> TableLink:
    url = _split(link)
    path = url.path.rstrip("/")
    if other := _OTHER.fullmatch(path):
        match = "that is the link of a finished match; give the table's invitation"
        raise JoinError(PARTY if other[1] == "p" else match)
    found = _TABLE.fullmatch(path) or _CODE.fullmatch(path)
    if not found:
        raise JoinError(
            f"{link!r:.80} names no table: give its invitation, such as {_EXAMPLE}, "
            "or the server's address and the code, such as http://127.0.0.1:8052/K7M2QX"
        )
    return TableLink(f"{url.scheme}://{url.netloc}{found[1]}", found[2].lower())


def server_link(link: str) -> str:
    """The address of a server's front page, with no slash at its end."""
    url = _split(link)
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/')}"


def _split(link: str) -> SplitResult:
    """A link with no scheme is HTTP if it has a port or a nearby host, and otherwise HTTPS."""
    text = link.strip(_AROUND)
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        host, port = url.hostname, url.port
    except ValueError:
        host = None
    if not host or url.scheme not in ("", "http", "https") or not text.isprintable() or " " in text:
        raise JoinError(f"{link!r:.80} is no link: it should look like {_EXAMPLE}")
    if "@" in url.netloc:
        raise JoinError("a link can't hold a user or password")
    plain = port != 443 and (port or _NEARBY.fullmatch(host))
    return url._replace(scheme=url.scheme or ("http" if plain else "https"))
