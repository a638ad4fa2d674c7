"""Reading a record from a file that may be anything at all."""

import codecs
import os
import re
from collections.abc import Iterator
from typing import Any

from ..rules import Deal, Game, IllegalAction, RulesError
from ._lines import Malformed, decode_entry, decode_header
from ._model import Entry, Note, RecordError
from ._record import Record
from ._seeds import SeedCheck, is_shuffle

MAX_FILE = 20 * 1024 * 1024
MAX_LINE = 64 * 1024

_CONTENT = re.compile(rb"[^ \t\n][^\n]*")


def read_record(source: str | os.PathLike[str] | bytes) -> Record:
    """Read a record from a path, or from a file's content as bytes, and check all of it.

    Raises RecordError for a bad record, and OSError for a file that can't be opened.
    """
    if not isinstance(source, bytes):
        with open(os.fspath(source), "rb") as file:
            source = file.read(MAX_FILE + 1)
    record: Record | None = None
    entries: dict[int, Entry] = {}
    for number, line in _lines(source):
        try:
            if record is None:
                game, players = decode_header(line)
                record = Record(game.name, game.rules, players)
            else:
                entries[number] = entry = decode_entry(line, record.game)
                _append(record, game, entry)
        except (Malformed, RulesError, IllegalAction) as error:
            raise RecordError(number, str(error)) from None
    if record is None:
        raise RecordError(1, "the file is empty")
    record.commitment = _check_shuffles(record, entries)
    return record


def _lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The lines that aren't blank, with their numbers."""
    if len(data) > MAX_FILE:
        raise RecordError(1, "the file is over 20 MB, which no record is")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Notepad's "Unicode".
        try:
            data = data.decode("utf-16").encode()
        except UnicodeError:
            raise RecordError(1, "not UTF-8 text: is this a binary file?") from None
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    number, seen = 1, 0
    for match in _CONTENT.finditer(data):
        number += data.count(b"\n", seen, match.start())
        seen = match.end()
        if seen - data.rfind(b"\n", 0, seen) - 1 > MAX_LINE:
            raise RecordError(number, "the line is over 64 KB")
        yield number, match[0]


def _append(record: Record, game: Game[Any], entry: Entry) -> None:
    if record.entries and entry.t < record.entries[-1].t:
        raise Malformed(f"`t` falls from {record.entries[-1].t} to {entry.t}")
    if not isinstance(entry.event, Note):
        game.apply(entry.event)
    record.entries.append(entry)


def _check_shuffles(record: Record, entries: dict[int, Entry]) -> str | None:
    """A second pass, because the seed comes last. Returns the commitment, if it was confirmed."""
    events = {number: entry.event for number, entry in entries.items()}
    check = SeedCheck(
        {number: event for number, event in events.items() if isinstance(event, Note)},
        next((number for number, event in events.items() if isinstance(event, Deal)), None),
    )
    if check.commitment is None:
        return None
    game = record.new_game()
    for number, event in events.items():
        if not isinstance(event, Note):
            if is_shuffle(event) and not check.follows(game, event):
                raise RecordError(number, "this shuffle does not follow from the record's seeds")
            game.apply(event)
    return check.commitment
