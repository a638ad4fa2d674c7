"""The page's files, read once and kept compressed."""

import gzip
import hashlib
import json
from functools import cached_property
from pathlib import Path

from aiohttp import web

from .http import takes_gzip

WEB = Path(__file__).parent.parent / "web"

# Spelled out, because on Windows the registry can make Python call .js text/plain.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class File:
    """Something to send many times."""

    def __init__(self, body: bytes, suffix: str) -> None:
        self.body = body
        self._type = _TYPES[suffix]
        self.digest = hashlib.sha256(body).hexdigest()[:12]

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def response(self, request: web.Request, cache: str, status: int = 200) -> web.Response:
        tag = f'W/"{self.digest}"'
        headers = {"Cache-Control": cache, "ETag": tag, "Vary": "Accept-Encoding"}
        if status == 200 and request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self._type
        body = self.body
        if takes_gzip(request) and len(self._gzipped) < len(body):
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        return web.Response(body=body, status=status, headers=headers)


class Files:
    """Everything under web/, by its path there. `version` changes when any of it does."""

    def __init__(self) -> None:
        paths = sorted(path for path in WEB.rglob("*") if path.suffix in _TYPES)
        self.by_path = {
            path.relative_to(WEB).as_posix(): File(path.read_bytes(), path.suffix) for path in paths
        }
        digests = "".join(name + file.digest for name, file in self.by_path.items())
        self.version = hashlib.sha256(digests.encode()).hexdigest()[:10]
        self.texts = {
            Path(name).stem: file
            for name, file in self.by_path.items()
            if name.startswith("texts/")
        }
        self.languages = [
            {"code": code, "name": json.loads(file.body).get("language.name", code)}
            for code, file in self.texts.items()
        ]
