"""Random comings, goings, requests, slow saves and kills at one table."""

import json
from contextlib import suppress
from random import Random

import pytest

from spitsplit.history import DAILY_SEED, daily_seed
from spitsplit.rooms import seating
from spitsplit.rooms.attendance import HOST_AWAY_MS
from spitsplit.rooms.messages import Goodbye
from spitsplit.rooms.refusal import Refusal
from spitsplit.rooms.seating import NewSeat
from tests.support.virtual_room import OPEN, VirtualRoom

PLAYERS = ("ada", "bo", "cy", "di", "ed")
DAY = "2027-01-31"
BOTS = {"spit": "level1", "speed": "level1", "split": "greedy"}


def some_terms(rng, game):
    """The rules and switches of a new table or a rematch."""
    if game == "split":
        return {"rules": {"target": 10}}
    rules = {"handicap": rng.choice([0, rng.randint(-7, 7)])}
    if game == "spit":
        rules |= {"free_spaces": rng.random() < 0.5, "max_rounds": rng.choice([None, 3])}
    return {"rules": rules, "even_out": rng.random() < 0.5, "lit_cards": rng.random() < 0.5}


class Crowd:
    """Five people who do anything that the page lets them, and some things that it doesn't."""

    def __init__(self, seed, daily=None):
        self.rng = rng = Random(seed)
        game = rng.choice(["speed", "split"] if daily else list(BOTS))
        more = rng.choices([OPEN, NewSeat("me")], k=rng.randrange(3) if game == "split" else 0)
        self.table = VirtualRoom(
            game, OPEN, *more, seed=seed, listed=seed % 2 == 0, daily=daily, **some_terms(rng, game)
        )
        self.sockets, self.checked, self.agreed, self.matches = {}, {}, {}, set()

    def act(self):
        rng, table = self.rng, self.table
        player, row = rng.choice(PLAYERS), table.room.row
        socket, seat = self.socket_of(player), rng.randrange(len(row.seats))
        table.saving = rng.random() < 0.7
        table.step()
        dice = rng.random()
        if dice < 0.02:
            table.load()
            self.agreed.clear()  # What was unsaved is lost, so an earlier consent may be back.
        elif dice < 0.1:
            table.wait(rng.expovariate(1 / 15_000))
        elif not socket:
            self.sockets[player] = table.enter(player)
        elif dice < 0.18:
            table.drop(socket)
        elif dice < 0.2 and row.game == "split" and table.room.started and socket.seats:
            table.saving = True
            table.step()
            if self.socket_of(player):
                table.send(socket, "resume")
                table.play_split(*(each for each in table.room.connections if each.seats))
        elif dice < 0.5 and socket.seats:
            table.send(socket, rng.choice(["ready", "ready", "resign", "pause"]), ask=True)
        elif dice < 0.75:
            self.post(player, "rematch", **self.some_rematch(socket))
        elif dice < 0.88:
            self.post(player, "join", names=["x"] * rng.choice([1, 1, 2]))
        elif dice < 0.92:
            self.post(
                player, "seat", seat=seat, bot=rng.choice([None, BOTS[row.game]]), bar=dice < 0.882
            )
        elif dice < 0.95:
            self.post(player, "key")
        elif dice < 0.98:
            self.post(player, "join", key=row.seats[seat].key or "")
        elif len(seating.people(row)) > 1 or dice > 0.999:
            self.post(player, "leave")

    def socket_of(self, player):
        socket = self.sockets.get(player)
        return socket if socket in self.table.room.connections else None

    def some_rematch(self, socket):
        rng, seen = self.rng, self.table.last(socket, "table")
        if rng.random() < 0.7:
            return seen["offer"] or {}
        game = rng.choice(list(BOTS))
        seats = [{"kind": "person", "seat": n} for n, s in enumerate(seen["seats"]) if s["here"]]
        seats += [{"kind": "open"}, {"kind": "bot", "bot": BOTS[game]}]
        seats = rng.sample(seats, min(len(seats), rng.randint(2, 4) if game == "split" else 2))
        return {
            "game": game,
            **some_terms(rng, game),
            "seats": seats,
            "relaxed": rng.random() < 0.3,
            "cancel": rng.random() < 0.1,
        }

    def post(self, player, route, **body):
        before = self.table.room.row
        with suppress(Refusal):
            self.table.post(player, route, **body)
            if route == "rematch" and before.is_dealt:
                self.agreed[player] = body.get("game", before.game)
            elif route == "join":
                self.agreed.pop(player, None)

    def check_step(self, before):
        row = self.table.room.row
        assert row.closed or row.host in seating.people(row)
        assert not set(row.barred) & set(seating.people(row))
        assert row.closed or (row.current is not None) == seating.is_full(row)
        assert abs(row.rules.get("handicap", 0)) <= (0 if row.game == "split" else 7)
        assert row.daily or not (row.current and row.current.seed.startswith(DAILY_SEED))
        if before.is_dealt and not row.is_dealt and before.match == row.match:
            assert all(
                self.agreed.get(player, row.game) == row.game for player in seating.people(row)
            )
            self.agreed.clear()
        self.matches.add(row.match)
        for socket, heard in self.table.heard.items():
            self.check_heard(socket, heard)

    def check_heard(self, socket, heard):
        """Each state is of the table last described, and shows only that socket's own hands."""
        count, table = self.checked.get(socket, (0, None))
        secrets = [seat.key for seat in self.table.room.row.seats if seat.key]
        for message in heard[count:]:
            if type(message) is Goodbye:
                assert message is heard[-1]
            elif message["type"] == "table":
                table = message
                assert not any(secret in json.dumps(message) for secret in secrets)
            elif message["type"] == "state":
                assert [view["seat"] for view in message["views"]] == (table["you"] or [None])
                assert message["views"][0]["game"] == table["game"]
                assert all(table["seats"][seat]["kind"] == "person" for seat in table["you"])
        self.checked[socket] = len(heard), table
        if socket in self.table.room.connections:
            assert socket.seats in ((), seating.seats_of(self.table.row, socket.player))

    def finish_alone(self, socket):
        table = self.table
        table.send(socket, "resume")
        if table.row.game == "split":
            table.play_split(socket)
        else:
            table.wait(60_000)
            table.send(socket, "claim" if len(seating.people(table.row)) > 1 else "resign")

    def play_on_alone(self, player):
        """Everyone else goes for good. Whatever the table was at, the player gets a new match."""
        table = self.table
        table.saving = True
        table.step()
        for socket in list(table.room.connections):
            table.drop(socket)
        socket = table.enter(player)
        table.wait(HOST_AWAY_MS)
        assert table.last(socket, "table")["host"]
        if table.row.is_dealt:
            self.finish_alone(socket)
            seats = [{"kind": "person", "seat": socket.seats[0]}, {"kind": "open"}]
            table.post(player, "rematch", seats=seats)
        for seat, sitting in enumerate(table.row.seats):
            if sitting.player != player:
                table.post(player, "seat", seat=seat, bot=None)
                table.post(player, "seat", seat=seat, bot=BOTS[table.row.game])
        before, socket = table.row.match, table.enter(player)
        table.send(socket, "ready")
        assert table.row.match != before


@pytest.mark.parametrize("seeds", [range(first, first + 10) for first in (0, 10, 20, 30)], ids=str)
def test_whatever_people_do_nothing_leaks_and_whoever_stays_can_play_on(seeds):
    matches = 0
    for seed in seeds:
        crowd = Crowd(seed)
        for _ in range(crowd.rng.randrange(400, 1000)):
            room, before = crowd.table.room, crowd.table.room.row
            crowd.act()
            crowd.check_step(before if room is crowd.table.room else crowd.table.room.row)
        matches += len(crowd.matches - {None})
        if not (row := crowd.table.room.row).closed:
            crowd.play_on_alone(crowd.rng.choice(seating.people(row)))
    assert matches > 20, "the crowd hardly played"


def test_whatever_people_do_a_public_seed_deals_one_match_to_one_person_and_a_bot():
    """Anyone can work out a daily deal's cards, so they must never be played against a person."""
    dealt = 0
    for seed in range(12):
        crowd = Crowd(seed, daily=DAY)
        first = crowd.table.room.row
        assert first.current.seed == daily_seed(DAY, first.game)
        for _ in range(400):
            crowd.act()
            row = crowd.table.room.row
            crowd.check_step(row)
            assert (row.game, row.rules, row.current) == (first.game, first.rules, first.current)
            assert [seat.kind for seat in row.seats] == ["person", "bot"]
            assert row.seats[1].bot == first.seats[1].bot
            assert not any((row.listed, row.relaxed, row.even_out, row.lit_cards, row.offer))
        assert "handicap" not in row.rules
        dealt += row.is_dealt
    assert dealt > 6, "the crowd hardly played"
