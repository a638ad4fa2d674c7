"""Nothing hidden reaches a socket before the match ends. Judged on the bytes it receives."""

import asyncio
import json
import re

import pytest

from spitsplit.records import read_record
from tests.support import daily

RULES = {
    "spit": {"max_rounds": 3, "handicap": -2},
    "speed": {"handicap": 2},
    "split": {"target": 60},
}


def hidden_from(game, seats):
    """From the game's own piles, so that a fault in a view can't excuse itself."""
    others = [other for other in range(game.seats) if other not in seats]
    if game.name == "spit":
        piles = [pile for stock in game._stocks for pile in (stock.spit, *stock._down)]
    elif game.name == "speed":
        piles = [*game._draw, *game._side, *(game._hands[other] for other in others)]
    else:
        drawn = [game._drawn] if game._turn not in seats else []
        piles = [game._pile, drawn, *(game._hands[other] for other in others)]
    return {card for pile in piles for card in pile}


def assert_nothing_hidden_was_sent(client, record, secrets):
    hidden, shown = [set()], set()
    for _, position in record.steps():
        if position.name == "split":  # A card that lay on the discards stays known for the round.
            shown = {*shown, *position._discards} if position.phase != "deal" else set()
        hidden.append(
            hidden_from(position, client.table["you"]) - shown
            if position.phase != "deal"
            else set()
        )
    cards_seen = 0
    for heard in client.heard:
        message = json.loads(heard)
        if message.get("status") == "over":
            break
        assert not any(secret in heard for secret in secrets)
        message.pop("rounds", None)  # Finished rounds' cards are shown to all.
        cards = set(re.findall(r'"([A2-9TJQK][CDHS])"', json.dumps(message)))
        assert not cards & hidden[message["seq"]] if "seq" in message else not cards
        cards_seen += len(cards)
    assert cards_seen > 0
    assert max(map(len, hidden)) > 20


SHARED = {
    "others": [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}],
    "relaxed": True,
    "rules": {"target": 10},
}


EVENED = {"even_out": True, "lit_cards": True}
TABLES = [
    ("spit", {}),
    ("spit", {"rules": {"max_rounds": 1, "free_spaces": True, "handicap": 7}, **EVENED}),
    ("speed", EVENED),
    ("split", {}),
    ("split", SHARED),
]


@pytest.mark.parametrize(("game", "more"), TABLES)
async def test_no_hidden_card_seed_or_secret_is_sent(pair, new_client, game, more):
    table, host, guest = await pair(game, **{"rules": RULES[game], **more})
    keys = [(await client.post(table, "key"))[1]["key"] for client in (host, guest)]
    watcher = await new_client().connect(table)
    match = host.table["match"]

    async def pry():
        await watcher.status("playing")
        for client in (host, watcher):
            assert (await client.http("GET", f"/api/tables/{table}/hint?seat=1"))[0] == 403
            await client.http("GET", f"/api/tables/{table}")

    await asyncio.gather(host.send("ready"), guest.send("ready"), pry())
    for route in ("record", "review"):
        assert (await host.http("GET", f"/api/matches/{match}/{route}"))[0] == 404
    await asyncio.gather(host.play(), guest.play(), watcher.status("over"))
    _, text = await new_client().http("GET", f"/api/matches/{match}/record")
    record, seed = read_record(text.encode()), host.state["seeds"]["seed"]

    for client in (host, guest, watcher):
        shown_keys = [key for heard in client.heard for key in keys if key in heard]
        assert shown_keys == {host: keys[:1], guest: keys[1:], watcher: []}[client]
        assert_nothing_hidden_was_sent(client, record, (seed, host.secret, guest.secret))


@pytest.mark.parametrize("game", ["speed", "split"])
async def test_a_daily_deal_is_not_spoiled_although_its_seed_is_public(new_client, game):
    """A program can work out the cards. No answer may show them, or lead to another's match."""
    player, watcher, other = new_client(), new_client(), new_client()
    table = await player.create(game, (), daily=daily.DAY)
    await asyncio.gather(player.connect(table), watcher.connect(table))
    match = player.table["match"]
    await other.connect(await other.create(game, (), daily=daily.DAY))
    assert all(other.table[name] != player.table[name] for name in ("id", "code", "match"))
    await player.send("ready")
    await watcher.status("playing")
    for client in (player, watcher):
        await daily.overview(client)
        await client.http("GET", f"/api/tables/{table}")
        assert (await client.http("GET", f"/api/tables/{table}/hint?seat=0"))[0] == 403
        for route in ("record", "review", "par"):
            assert (await client.http("GET", f"/api/matches/{match}/{route}"))[0] == 404
    await asyncio.gather(player.play(), watcher.status("over"))
    _, text = await new_client().http("GET", f"/api/matches/{match}/record")
    for client in (player, watcher):
        secrets = (player.state["seeds"]["seed"], player.secret)
        assert_nothing_hidden_was_sent(client, read_record(text.encode()), secrets)
    # A finished try tells those who have yet to play nothing.
    assert (await daily.overview(other))["days"] == {}
