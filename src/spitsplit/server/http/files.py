"""The page's files, read once and kept compressed."""

import gzip
import hashlib
from functools import cached_property
from pathlib import Path

from aiohttp import ETag, web

from ...page.files import TYPES, Files
from ...page.template import Template
from ...rooms.config import games_config
from ..settings import Settings
from .bodies import takes_gzip

FOR_EVER = "public, max-age=31536000, immutable"
SITE_PATH = "offline/"
"""Where the site is served, from the front page."""
_STANDS_FOR = {"no": "nb", "nn": "nb"}


class File:
    """Something to send many times."""

    def __init__(self, body: bytes, suffix: str) -> None:
        self.body = body
        self._type = TYPES[suffix]
        self.digest = hashlib.sha256(body).hexdigest()[:12]

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def response(self, request: web.Request, cache: str, status: int = 200) -> web.Response:
        headers = {"Cache-Control": cache, "Vary": "Accept-Encoding"}
        response = web.Response(status=status, headers=headers)
        if cache != FOR_EVER:  # A browser never asks about those again.
            response.etag = ETag(self.digest, is_weak=True)
        if status == 200 and any(tag.value == self.digest for tag in request.if_none_match or ()):
            response.set_status(304)
            return response
        response.headers["Content-Type"], response.body = self._type, self.body
        if takes_gzip(request) and len(self._gzipped) < len(self.body):
            response.headers["Content-Encoding"], response.body = "gzip", self._gzipped
        return response


class ServedPage:
    """The page, its manifest and its files, ready to send from a server with these settings."""

    def __init__(self, settings: Settings) -> None:
        files = Files()
        template = Template(
            files,
            f"{settings.prefix}/",
            home="server",
            games=games_config(settings.bots),
            offline=SITE_PATH if settings.site else None,
            typed_names=settings.typed_names,
            contact=settings.contact,
            expire_days=settings.expire_days,
        )
        self.version, self.config = files.version, template.config
        self.by_path = {path: File(body, Path(path).suffix) for path, body in files.by_path.items()}
        self.texts = {code: self.by_path[f"texts/{code}.json"] for code in files.texts}
        self.manifest = File(template.manifest(), ".webmanifest")
        self._pages = {code: File(template.page(code), ".html") for code in files.texts}

    def in_language(self, accept_language: str) -> File:
        """The page in the first language that the browser lists and we have, or else English."""
        for entry in accept_language.split(","):
            tag = entry.partition(";")[0].strip()
            primary = tag.partition("-")[0].lower()
            for code in (tag, _STANDS_FOR.get(primary, primary)):
                if code in self._pages:
                    return self._pages[code]
        return self._pages["en"]
