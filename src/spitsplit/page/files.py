"""The files under web/."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

WEB = Path(__file__).parents[1] / "web"

# Spelled out, because on Windows the registry can make Python call .js text/plain.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}

LATER_TEXTS = ("me.", "pad.", "review.")
"""How the keys begin that a short catalogue lacks. No table needs them, and they weigh a fifth."""


def version_of(files: Mapping[str, bytes]) -> str:
    """A short name that changes when any of the files' paths or contents does."""
    digests = "".join(path + hashlib.sha256(files[path]).hexdigest() for path in sorted(files))
    return hashlib.sha256(digests.encode()).hexdigest()[:10]


def _as_sent(path: Path) -> bytes:
    """Comments, types and indentation would be a quarter of what a table loads, even compressed."""
    shrink = {".js": jsmin, ".css": cssmin}.get(path.suffix, bytes)
    return bytes(shrink(path.read_bytes()))


def _short(texts: Mapping[str, object]) -> bytes:
    kept = {key: text for key, text in texts.items() if not key.startswith(LATER_TEXTS)}
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":")).encode()


class Files:
    """Everything under web/, by its path there, and a short form of each catalogue."""

    def __init__(self) -> None:
        paths = sorted(path for path in WEB.rglob("*") if path.suffix in TYPES)
        self.by_path = {path.relative_to(WEB).as_posix(): _as_sent(path) for path in paths}
        self.texts: dict[str, dict[str, str]] = {
            Path(path).stem: json.loads(body)
            for path, body in self.by_path.items()
            if Path(path).parent == Path("texts")
        }
        for code, texts in self.texts.items():
            self.by_path[f"texts/short/{code}.json"] = _short(texts)
        self.version = version_of(self.by_path)
