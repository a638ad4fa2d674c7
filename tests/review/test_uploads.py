"""A dropped file gets a review, or its line and a cause that the page can word."""

import gzip
import json
import re

import pytest

from spitsplit.arena.contest import Contest
from spitsplit.review.answers import MOST_LINES, answer_upload

GOOD = Contest("speed", ("random", "random")).play(1)[1].to_bytes()
LINES = GOOD.splitlines(keepends=True)
PLAY = next(at for at, line in enumerate(LINES) if b'"play"' in line)

BAD = [
    (b" \n", "empty", 1),
    (b"\x89PNG\r\n\x1a\n\xff", "not_a_record", 1),
    (b'{"shopping": []}', "not_a_record", 1),
    (GOOD.replace(b'"version":1', b'"version":7'), "header", 1),
    (GOOD.replace(b'"speed"', b'"snap"'), "header", 1),
    (b"".join(LINES[:6])[:-9], "damaged", 6),
    (b"".join([*LINES[: PLAY + 1], LINES[PLAY]]), "illegal", PLAY + 2),
    (re.sub(rb'"seed":"\w*"', b'"seed":"x"', GOOD), "seeds", len(LINES)),
    (LINES[0], "no_deal", 1),
    (GOOD + b"{}\n" * MOST_LINES, "too_long", MOST_LINES + 1),
]


@pytest.mark.parametrize(("data", "cause", "line"), BAD, ids=[cause for _, cause, _ in BAD])
def test_a_bad_file_gets_its_cause_and_line(data, cause, line):
    rejection = answer_upload(data, False)
    assert (rejection.cause, rejection.line) == (cause, line)


def test_a_record_saved_again_by_an_editor_gets_the_same_review():
    review = answer_upload(GOOD, False)
    assert json.loads(review)["review"]["checked"]
    assert answer_upload(GOOD.decode().replace("\n", "\r\n").encode("utf-16"), False) == review
    assert gzip.decompress(answer_upload(GOOD, True)) == review


def test_a_record_can_stop_anywhere_after_the_deal():
    for end in range(3, len(LINES) - 2):
        assert not json.loads(answer_upload(b"".join(LINES[:end]), False))["review"]["finished"]
