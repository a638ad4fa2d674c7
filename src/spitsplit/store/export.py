"""Everything that the store knows of a player, as a zip file."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import json

from spitsplit.store import history, standings
from spitsplit.store.store import Store

_PAGE = 200


def write_export(store: Store, player: str, file: IO[bytes]) -> None:
    """`history.json`, and each finished match's record. An unfinished one would show its cards."""
    page = history.past_matches(store, player, _PAGE)
    finished = list(page.matches)
    while page.next:
        page = history.past_matches(store, player, _PAGE, page.next)
        finished += page.matches
    whole = {
        "unfinished": history.open_matches(store, player),
        "finished": finished,
        "ladder": standings.ladder(store, player),
        "friends": standings.friends(store, player),
        "reactions": standings.weeks(store, player),
    }
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr("history.json", json.format(json.encode(whole)))
        for match in finished:
            if record := store.record(match.match):
                archive.writestr(f"records/{match.game}-{match.match}.jsonl", record)
