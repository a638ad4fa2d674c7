"""`join` against a real server, with a person at the table."""

import asyncio
import threading
from concurrent.futures import Future
from typing import ClassVar

import pytest

from harness.server import Server
from spitsplit import Draw, SpitSplitError, new_game
from spitsplit.bot_seat import BotSeat
from spitsplit.client import Api, Player, join, new_session, read_view
from spitsplit.client._join import _note
from spitsplit.client._player import _courtesy
from spitsplit.table.messages import Resume, State
from tests.client.sample_bots import Idle, Quick, Raising
from tests.support.hosting import eventually

OPEN, GREEDY = {"kind": "open"}, {"kind": "bot", "bot": "greedy"}


def joined(ada, bot=Quick, **more):
    """Runs `join` in a daemon thread, so that a test that fails does not wait for it."""
    result = Future()

    def play():
        try:
            result.set_result(join(ada.table["link"], bot, **more))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=play, daemon=True).start()
    return asyncio.wrap_future(result)


async def dealt(ada):
    await ada.status("waiting")
    await ada.send("ready")
    await ada.status("playing")


async def rematch(ada, **offer):
    before = ada.table["match"]
    await ada.until(lambda: ada.table["seats"][1]["rematch"])
    assert (await ada.post(ada.table["id"], "rematch", **offer))[0] == 200
    await ada.until(lambda: ada.table["match"] != before and ada.state["status"] == "waiting")


@pytest.mark.parametrize(
    ("game", "table"),
    [
        ("speed", {"rules": {"handicap": -3, "same_rank": True}, "relaxed": True}),
        ("spit", {"rules": {"max_rounds": 2, "handicap": 2, "stacking": True}}),
        ("spit", {"rules": {"max_rounds": 1, "layout": "four", "round_end": "choose"}}),
        ("split", {"rules": {"target": 40}, "others": [GREEDY, OPEN, GREEDY]}),
    ],
)
async def test_a_bot_plays_a_person_to_the_end(invite, game, table):
    ada = await invite(game, **table)
    bot = joined(ada, matches=1)
    await ada.play()
    [played] = await bot
    seat, hers = played.view.seat, read_view(ada.state)
    assert (played.match, played.game) == (ada.table["match"], game)
    assert played.outcome == ada.state["result"]["outcomes"][seat]
    assert (played.names[0], played.names[seat]) == ("Ada", "Quick (bot)")
    assert played.view.rules == hers.rules
    assert hers.rules.__class__(**ada.table["rules"]) == hers.rules
    assert len(ada.state["seeds"]["entropy"][seat]) == 32


async def test_it_follows_rematches_to_other_games_and_seats_with_a_fresh_bot(invite):
    class Counted(Quick):
        made: ClassVar = []

        def __init__(self):
            self.made.append(threading.current_thread())

    ada, told = await invite(), []
    bot = joined(
        ada, Counted, matches=3, on_played=lambda _: told.append(threading.current_thread())
    )
    await ada.play()
    await rematch(ada)
    await ada.play()
    swapped = [{"kind": "person", "seat": 1}, GREEDY, {"kind": "person", "seat": 0}]
    table = ada.table["id"]
    await ada.until(lambda: ada.table["seats"][1]["rematch"])
    await ada.post(table, "rematch", game="split", rules={"target": 10}, seats=swapped)
    await ada.until(lambda: ada.closed)
    await (await ada.connect(table)).play()
    played = await bot
    assert [(each.game, each.view.seat) for each in played] == [*[("speed", 1)] * 2, ("split", 0)]
    assert Counted.made == told == [told[0]] * 3


async def test_a_game_that_it_does_not_play_is_answered_with_the_same_again(invite):
    ada = await invite()
    bot, table = joined(ada, "expert@50"), ada.table["id"]
    await ada.play()
    await ada.until(lambda: ada.table["seats"][1]["rematch"])
    await ada.post(table, "rematch", game="split", seats=None)
    await ada.until(lambda: any(m.get("offer") for m in ada.messages) and not ada.table["offer"])
    assert [seat["rematch"] for seat in ada.table["seats"]] == [False, True]
    await ada.post(table, "close")
    assert len(await bot) == 1


async def test_it_says_when_its_opponent_has_left(invite, caplog):
    caplog.set_level("INFO", "spitsplit.client")
    ada = await invite("split")
    bot = joined(ada)
    await dealt(ada)
    assert "has left" not in caplog.text
    await ada.socket.close()
    await eventually(lambda: "The player in seat 0 has left the table." in caplog.text)
    await ada.connect(ada.table["id"])
    await ada.send("resign")
    await ada.status("over")
    await ada.post(ada.table["id"], "close")
    await bot


@pytest.mark.parametrize(("secret", "says"), [(None, "a new table"), ("s" * 43, "seat is kept")])
async def test_a_failed_bot_is_promised_its_seat_only_if_it_can_come_back(invite, secret, says):
    ada = await invite("split")
    bot = joined(ada, Raising, secret=secret)
    await ada.play(stop=lambda: ada.state["status"] == "playing" and ada.view["turn"] == 1)
    with pytest.raises(SpitSplitError, match=says):
        await bot


async def test_it_ends_when_the_host_frees_its_seat(invite):
    ada = await invite()
    bot = joined(ada, name="Bo")
    await ada.until(lambda: ada.table["seats"][1]["here"])
    assert ada.table["seats"][1]["name"] == "Bo"
    await ada.post(ada.table["id"], "seat", seat=1, bot=None)
    assert await bot == []


async def test_it_agrees_to_a_pause(invite):
    ada = await invite()
    bot = joined(ada, Idle, matches=1)
    await dealt(ada)
    await ada.send("pause", ask=True)
    assert (await ada.status("paused"))["pause"]["reason"] == "asked"
    await ada.send("resign")
    assert [(each.outcome, each.resigned) for each in await bot] == [("win", 0)]


async def test_it_stays_connected_through_a_long_thought(invite):
    thinking, enough = threading.Event(), threading.Event()

    class Deep(Quick):
        def choose(self, view):
            thinking.set()
            assert enough.wait(60)
            return super().choose(view)

    ada = await invite("split", rules={"target": 10})
    bot = joined(ada, Deep, matches=1)
    playing = asyncio.create_task(ada.play())
    await asyncio.to_thread(thinking.wait, 30)
    # A socket that missed a ping would have been dropped within this many of the server's reports.
    start = len(ada.messages)
    await ada.until(lambda: sum(m["type"] == "pings" for m in ada.messages[start:]) > 3)
    assert not any("away" in message for message in ada.messages[start:])
    enough.set()
    await playing
    assert len(await bot) == 1


async def test_a_hang_is_warned_of_with_its_line(invite, monkeypatch, caplog):
    monkeypatch.setattr("spitsplit.client._threads._QUIET_SECONDS", 0.5)
    enough = threading.Event()

    class Stuck(Quick):
        def choose(self, view):
            assert enough.wait(60)
            return super().choose(view)

    ada = await invite("split")
    bot = joined(ada, Stuck, matches=1)
    await ada.play(stop=lambda: ada.state["status"] == "playing" and ada.view["turn"] == 1)
    line = Stuck.choose.__code__.co_firstlineno + 1
    await eventually(lambda: f"busy for 0.5 s (test_join.py, line {line})" in caplog.text)
    await ada.send("resign")
    await eventually(lambda: "The match has ended while the bot is still busy" in caplog.text)
    enough.set()
    assert len(await bot) == 1


def test_a_stand_in_is_told_of_and_sent_away_and_a_claim_is_told_of():
    views = (new_game("split").view(1),)
    mine, theirs = (State("playing", 1, views, stand_ins=(seat,)) for seat in (1, 0))
    assert "A stand-in is playing" in _note(mine, is_stuck=True)
    assert _courtesy(mine, 1) == Resume(1)
    assert (_note(theirs, is_stuck=False), _courtesy(theirs, 1)) == (None, None)
    lost, won = (State("over", 1, views, claimed=True, resigned=seat) for seat in (1, 0))
    assert "claimed the win" in _note(lost, is_stuck=False)
    assert _note(won, is_stuck=False) is None


async def test_it_plays_on_after_a_kill_at_a_server_under_a_prefix(invite, tmp_path, caplog):
    with Server(tmp_path, tempo=0.01, args=["--prefix", "/cards"]) as server:
        ada = await invite(server=server)
        table, bot = ada.table["id"], joined(ada, "expert@50", matches=1)
        await ada.play(stop=lambda: ada.state["status"] == "playing" and ada.view["draw"][1] < 15)
        server.kill()
        await asyncio.to_thread(server.start)
        before = ada.view["draw"][1]
        await (await ada.connect(table)).play()
        assert len(await bot) == 1
        assert ada.view["draw"][1] < before
    assert "The connection was lost" in caplog.text
    assert "Connected again" in caplog.text


async def test_a_bot_that_is_too_fast_for_the_server_waits_and_moves_again(tmp_path):
    class Hasty(Player):
        refused = False

        async def hear(self, news, at):
            await super().hear(news, at)
            self.refused |= getattr(news, "code", None) == "too_fast"
            self.done = self.refused and isinstance(news, State) and bool(news.answer)

    with Server(tmp_path, tempo=0.01, args=["--limit", "commands=5"]) as server:
        async with new_session() as session, asyncio.timeout(30):
            api = Api(session, server.url)
            seats = [{"kind": "me"}, GREEDY]
            made = await api.post("/api/tables", game="split", rules={"target": 1000}, seats=seats)
            player = Hasty(api, made["id"], lambda _, seat: BotSeat(Quick(), seat))
            async with player.connected():
                await player.play()
                assert player.state.answer.ok


def test_only_think_runs_the_bot_and_it_skips_positions_that_have_passed():
    seen = []

    class Noting(Quick):
        def choose(self, view):
            seen.append(view)
            return super().choose(view)

    game = new_game("split", seed=1)
    game.advance()
    seat = BotSeat(Noting(), game.active_seats[0])
    seat.note(State("playing", 1, (game.view(seat.seat),)), 0)
    game.apply(Draw(seat.seat, "pile"))
    seat.note(State("playing", 2, (game.view(seat.seat),)), 5)
    assert seen == []
    seat.think(5)
    [(_, move)] = seat.take_due(6)
    assert seen == [game.view(seat.seat)]
    assert move in game.legal_actions(seat.seat)
