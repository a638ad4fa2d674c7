"""What the server asks of this package. Reviews come back encoded, ready to be sent."""

import gzip

import msgspec

from ..records import Note, RecordError, read_record
from ..records._lines import Malformed
from ..rules import IllegalAction, RulesError, SplitView, View
from .hint import Hint
from .race_hints import race_hint
from .report import review_of

# Many hours of play. With the server's limit on bytes, it bounds the work that a file can cause.
MOST_LINES = 20_000

# Split's scores are fractions.
_encode = msgspec.json.Encoder(enc_hook=float).encode


class Rejection(msgspec.Struct, frozen=True):
    """Why a file can't be reviewed. The page words `cause` as `review.bad.CAUSE`."""

    cause: str
    line: int
    message: str


def hint_for(view: View) -> Hint:
    """What the expert would do in the place of the view's seat, and why."""
    if isinstance(view, SplitView):
        from .split_hints import split_hint  # Late, as it loads NumPy.

        return split_hint(view)
    return race_hint(view)


def answer_stored(record: bytes, link: str, packed: bool) -> bytes:
    """The review of one of the server's own matches, whose page is at `link`."""
    return _body({"review": review_of(read_record(record)), "link": link}, packed)


def answer_upload(data: bytes, packed: bool) -> bytes | Rejection:
    """The review of a file that may be anything at all, or what is wrong with it."""
    if sum(1 for line in data.splitlines() if line.strip(b" \t\0")) > MOST_LINES:
        return Rejection("too_long", MOST_LINES + 1, f"the file has over {MOST_LINES} lines")
    try:
        record = read_record(data)
    except RecordError as error:
        return Rejection(_cause(data, error), error.line, str(error))
    if all(isinstance(entry.event, Note) for entry in record.entries):
        return Rejection("no_deal", 1, "the record has no deal")
    return _body({"review": review_of(record)}, packed)


def _body(value: object, packed: bool) -> bytes:
    return gzip.compress(_encode(value), 5, mtime=0) if packed else _encode(value)


def _cause(data: bytes, error: RecordError) -> str:
    fault = error.__context__
    if fault is None and "empty" in error.reason:
        return "empty"
    if b"spitsplit" not in data.replace(b"\0", b""):  # UTF-16 has a zero beside each letter.
        return "not_a_record"
    if isinstance(fault, IllegalAction):
        return "illegal"
    if isinstance(fault, RulesError) or "record version" in error.reason:
        return "header"
    return "seeds" if "seed" in error.reason and not isinstance(fault, Malformed) else "damaged"
