"""Logs as JSON lines on standard error. No name, address, link, secret or card is ever logged."""

import json
import logging
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError
from aiohttp.web import RequestPayloadError

_STANDARD = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}
_NETWORK_LIBRARIES = ("aiohttp", "asyncio")
_WINDOWS_RESET = 64


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": _event(record),
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class _OnTerminal(_JsonLines):
    """A bot's author reads its prints and tracebacks as they would come from any program."""

    def format(self, record: logging.LogRecord) -> str:
        fields = vars(record)
        if "bot" not in fields:
            return super().format(record)
        who = fields["bot"] + (" (in a trial)" if fields.get("trial") else "")
        lines = f"{who}: {fields.get('text', record.msg)}", fields.get("error"), fields.get("cause")
        return "\n".join(line.rstrip() for line in lines if line)


def _event(record: logging.LogRecord) -> str:
    """The record's message, without the client's address.

    The network libraries put the address in a message's arguments and in its later lines.
    """
    if record.name.startswith(_NETWORK_LIBRARIES):
        return str(record.msg).partition("\n")[0].replace("%s", "a client")
    return record.getMessage()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """False for a client that hangs up or sends nonsense. Such an error may quote a cookie."""
    error = record.exc_info[1] if record.exc_info else None
    clients_fault = (
        isinstance(error, (HttpProcessingError, RequestPayloadError, ConnectionError))
        or getattr(error, "winerror", None) == _WINDOWS_RESET
    )
    return not (clients_fault and record.name.startswith(_NETWORK_LIBRARIES))


def set_up_logs(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OnTerminal() if handler.stream.isatty() else _JsonLines())
    handler.addFilter(_is_our_fault)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("spitsplit").setLevel(level.upper())
