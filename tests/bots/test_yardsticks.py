"""`random` and the levels never change: ladders, handicaps and every benchmark rest on them."""

import hashlib

import pytest

from spitsplit.arena.contest import Contest

HOUSE_RULES = {"stacking": True, "auto_flip": False, "same_rank": True, "wrap": False}
TABLES = [
    ("spit", {"max_rounds": 6}),
    ("spit", {"max_rounds": 2, "layout": "centre", "round_end": "choose", "free_spaces": True}),
    ("spit", {"max_rounds": 2, **HOUSE_RULES}),
    ("speed", {}),
    ("speed", {"same_rank": True, "wrap": False}),
]
DIGESTS = {
    "random": "8794cd21c82d679f",
    "level1": "9560d6611de06f90",
    "level2": "b1643945d69e4530",
    "level3": "379b470382e1a193",
    "level4": "effdcc206be14112",
    "level5": "e39266f3772c8e31",
    "level6": "3fc372118fb0e715",
    "level7": "feac5ff40081b1da",
    "level8": "384c23a051aac11c",
}


def digest(name):
    """Of every event and its time, in one match of the bot against itself at each table."""
    played = hashlib.sha256()
    for seed, (game, rules) in enumerate(TABLES):
        _, record = Contest(game, (name, name), rules).play(seed)
        played.update(repr([(entry.t, entry.event) for entry in record.entries]).encode())
    return played.hexdigest()[:16]


@pytest.mark.parametrize("name", DIGESTS)
def test_seeded_matches_go_as_they_always_have(name):
    assert digest(name) == DIGESTS[name]
