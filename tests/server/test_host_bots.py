"""`serve --bot`, with real processes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness.server import Server
from tests.server.conftest import QUICK
from tests.support.hosting import eventually

DOCS = Path(__file__).parents[2] / "docs"
BROKEN = {
    "Raiser": ("speed", "raised ValueError: no idea", 'raise ValueError("no idea")'),
    "Cheat": ("split", "made an illegal move: 'ace'", "illegal"),
    "Quitter": ("spit", "ended its process", ""),
    "Spinner": ("split", "took over 1 s to decide (host_bots.py, line ", "in choose"),
    "Chatterer": ("speed", "took over 1 s to decide", "in choose"),
}


def named(kind):
    return f"tests.support.host_bots:{kind}"


def seat(kind):
    return {"kind": "bot", "bot": named(kind)}


def serving(folder, *kinds, args=(), env=None):
    env = {"SPITSPLIT_BOT": " ".join(map(named, kinds)), **(env or {})}
    return Server(folder, tempo=0.01, args=[*QUICK, "--bot-time-limit", 1, *args], env=env)


def logged(server, event, kind):
    lines = map(json.loads, re.findall(r"^({.*)\n", server.log, re.M))
    return [line for line in lines if line["event"] == event and line["bot"] == named(kind)]


def printed(server, kind):
    return [line["text"] for line in logged(server, "a bot printed", kind)]


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, check=False)
    return state.stdout.strip()[:1] in (b"", b"Z")


async def sit(client, game, *kinds, **more):
    rules = {"split": {"target": 30}, "spit": {"max_rounds": 1}}.get(game, {})
    table = await client.create(game, list(map(seat, kinds)), rules=rules, **more)
    await client.connect(table)
    return table


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosted")
    kinds = "Steady", "SlowStarter", "Ponderer", "Fickle", *BROKEN
    env = {"FICKLE": str(folder / "fickle"), "PYTHONPATH": str(folder)}
    with serving(folder, *kinds, env=env) as server:
        yield server


async def test_the_manuals_bots_are_offered_for_their_games(tmp_path, new_client):
    manual = (DOCS / "bots.md").read_text() + (DOCS / "host-bots.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", manual, re.S)
    blocks = [b for b in blocks if "(Bot):" in b] + ["class Untold(Runner): games = None"]
    (tmp_path / "my_bot.py").write_text("\n".join(blocks))
    kinds = "Guesser", "Thinker", "Runner", "Racer", "Untold"
    args = [f"--bot={tmp_path}/my_bot.py:{kind}" for kind in kinds]
    with Server(tmp_path, args=args) as server:
        client = new_client(server)
        _, config = await client.http("GET", "/api/config")
        await client.connect(await client.create("speed", [{"kind": "bot", "bot": "my_bot:Racer"}]))
        await client.until(lambda: client.state and client.state.get("ready"))
        assert "stand-in" not in server.log
        server.process.terminate()
        told = server.process.stdout.read()
    link = f"{server.url}/play/speed?bot=my_bot:Runner"
    assert f"my_bot:Runner is an opponent in Speed.\n  {link}\n" in told
    untold = told.partition("my_bot:Untold is")[2]
    assert re.search(r"In a trial of Split, .* raised AttributeError: .*my_bot.py, line", untold)
    assert {game: [b for b in it["bots"] if ":" in b] for game, it in config["games"].items()} == {
        "spit": ["my_bot:Guesser", "my_bot:Racer"],
        "speed": ["my_bot:Guesser", "my_bot:Runner", "my_bot:Racer", "my_bot:Untold"],
        "split": ["my_bot:Guesser", "my_bot:Thinker"],
    }


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("greedy", "my_module:MyBot"),
        ("a:One,a:Two", "give --bot once for each bot"),
        ("nowhere:Mine", "there is no module nowhere"),
        (named("Hopeless"), "made no move in a trial of any game"),
    ],
)
def test_a_bot_that_cannot_play_stops_the_start(tmp_path, name, cause):
    with pytest.raises(RuntimeError, match=cause) as refusal:
        Server(tmp_path, args=["--bot", name]).start()
    assert "Traceback" not in str(refusal.value)


def test_a_terminal_gets_a_bots_lines_as_plain_text_and_the_rest_as_json():
    program = """
import logging
from spitsplit.server.ops.logs import set_up_logs
set_up_logs("warning")
log = logging.getLogger("spitsplit")
log.warning("a bot printed", extra={"bot": "a:B", "trial": True, "text": "hello"})
log.error("replaced", extra={"bot": "a:B", "cause": "it raised", "error": "Traceback\\n  here\\n"})
log.warning("other")
"""
    screen, terminal = os.openpty()
    subprocess.run([sys.executable, "-c", program], stderr=terminal, check=True)
    os.close(terminal)
    *plain, other = os.read(screen, 4096).decode().splitlines()
    os.close(screen)
    assert plain == ["a:B (in a trial): hello", "a:B: replaced", "Traceback", "  here", "it raised"]
    assert json.loads(other)["event"] == "other"


@pytest.mark.parametrize("game", ["spit", "speed", "split"])
async def test_one_bot_plays_a_whole_match_and_then_ends(server, new_client, game):
    client, before = new_client(server), len(printed(server, "Steady"))
    await sit(client, game, "Steady")
    await client.play(lambda: len(printed(server, "Steady")) > before + 3 and game != "split")
    await client.send("resign")
    assert (await client.status("over"))["result"]["stand_ins"] == []
    lines = await eventually(lambda: printed(server, "Steady")[before:])
    pid = lines[0].split()[-1]
    assert lines == [f"decision {n + 1} in {pid}" for n in range(len(lines))]
    await eventually(lambda: has_ended(pid))
    assert (await client.http("GET", "/api/me/summary"))[1]["ladder"] == []


@pytest.mark.parametrize("kind", BROKEN)
async def test_a_stand_in_replaces_a_broken_bot(server, new_client, kind):
    game, cause, stack = BROKEN[kind]
    client = new_client(server)
    table = await sit(client, game, kind)
    await client.status("waiting")
    # In a race the person waits, or the match might end before the bot's time does.
    await (
        client.play(lambda: "stand_ins" in client.state)
        if game == "split"
        else client.send("ready")
    )
    await client.until(lambda: client.state.get("stand_ins") == [1])
    await client.connect(table)
    assert (await client.until(lambda: client.state))["stand_ins"] == [1]
    await client.until(lambda: client.state["status"] != "paused")
    await client.play()
    assert client.state["result"]["stand_ins"] == [1]
    (line,) = logged(server, "a stand-in replaced a bot", kind)
    assert cause in line["cause"]
    assert stack in line["error"]
    assert len(printed(server, kind)) <= 100
    assert (await client.http("GET", f"/api/matches/{client.table['match']}/review"))[0] == 200


@pytest.mark.parametrize("terms", [{}, {"relaxed": True}], ids=["race", "relaxed"])
async def test_a_slow_bot_races_while_the_cards_change(server, new_client, terms):
    client = new_client(server)
    await sit(client, "speed", "Ponderer", **terms)

    def bot_has_played():
        events = (event for message in client.messages for event in message.get("events", ()))
        return sum(event["type"] == "play" and event["seat"] == 1 for event in events) >= 2

    await client.play(bot_has_played)
    assert bot_has_played()
    assert "stand_ins" not in client.state


async def test_the_deal_waits_for_a_bot_that_loads(server, new_client):
    client = new_client(server)
    await sit(client, "split", "SlowStarter")
    await client.status("waiting")
    await client.send("ready")
    assert (client.state["status"], client.state["ready"]) == ("waiting", [0])
    await client.play()
    assert client.state["result"]["stand_ins"] == []


async def test_a_rematch_tries_the_bot_afresh(server, new_client):
    client, fickle = new_client(server), server.data_dir / "fickle"
    fickle.touch()
    table = await sit(client, "split", "Fickle")
    await client.play()
    assert client.state["result"]["stand_ins"] == [1]
    fickle.unlink()
    assert (await client.post(table, "rematch"))[0] == 200
    await client.status("waiting")
    await client.play()
    assert client.state["result"]["stand_ins"] == []


async def test_a_visitor_cannot_name_code(server, new_client):
    mark = server.data_dir / "mark"
    (server.data_dir / "marker.py").write_text(f"open({str(mark)!r}, 'w').close()")
    client = new_client(server)
    waiting, finished = await client.create("speed"), await sit(client, "split", "Steady")
    await client.play()
    for bot in ("marker:Mine", named("Hopeless"), named("SlowStarter")):
        wanted = {"kind": "bot", "bot": bot}
        seats = [{"kind": "person", "seat": 0}, wanted]
        for status, answer in (
            await client.http(
                "POST", "/api/tables", {"game": "speed", "seats": [{"kind": "me"}, wanted]}
            ),
            await client.post(waiting, "seat", seat=1, bot=bot),
            await client.post(finished, "rematch", game="speed", seats=seats),
            await client.http(
                "POST", "/api/parties", {"game": "speed", "format": "arena", "bot": bot}
            ),
        ):
            assert (status, answer["code"]) == (400, "unknown_bot")
    assert not mark.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs ps and SIGKILL")
async def test_a_hang_holds_up_no_other_table_and_outlives_no_server(tmp_path, new_client):
    args = ["--bot-time-limit", 4, "--limit", "bot_processes=2"]
    with serving(tmp_path, "Spinner", "Steady", args=args) as server:
        hung, other = new_client(server), new_client(server)
        await sit(other, "split", "Steady")
        await other.until(lambda: other.state and other.state.get("ready"))
        await sit(hung, "split", "Spinner")
        body = {"game": "split", "seats": [{"kind": "me"}, seat("Steady")]}
        status, answer = await hung.http("POST", "/api/tables", body)
        assert (status, answer["code"]) == (503, "bots_busy")
        await hung.play(lambda: hung.state["status"] == "playing" and hung.view["turn"] == 1)
        (line,) = await eventually(lambda: printed(server, "Spinner"))
        await other.play(lambda: printed(server, "Steady"))
        assert "stand_ins" not in hung.state | other.state
        server.kill()
        for text in (line, printed(server, "Steady")[0]):
            await eventually(lambda text=text: has_ended(text.split()[-1]))


async def test_matches_open_after_a_restart_without_the_bot(tmp_path, new_client):
    with serving(tmp_path, "Steady") as server:
        client = new_client(server)
        finished = await sit(client, "split", "Steady")
        await client.play()
        match = client.table["match"]
        unfinished = await sit(client, "split", "Steady")
        await client.play(lambda: client.state["status"] == "playing")
    with serving(tmp_path) as server:
        client, other = new_client(server, client.secret), new_client(server)
        await client.connect(unfinished)
        await client.play()
        assert client.state["result"]["stand_ins"] == [1]
        (line,) = logged(server, "a stand-in replaced a bot", "Steady")
        assert "no longer offers it" in line["cause"]
        await client.connect(finished)
        assert (await client.status("over"))["result"]["stand_ins"] == []
        assert (await client.post(finished, "rematch"))[1]["code"] == "unknown_bot"
        assert (await client.http("GET", f"/api/matches/{match}/review"))[0] == 200
        export = await client.session.get(f"{server.url}/api/me/export", headers=client.headers)
        _, report = await other.http("POST", "/api/me/import", data=await export.read())
        assert report["added"] == 2, report
