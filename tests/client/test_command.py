"""`spitsplit join` as a process."""

import re
import signal
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

from spitsplit import new_game
from spitsplit.cli.join import result_line
from spitsplit.cli.kept_seats import kept_seat
from spitsplit.client import Played

MANUAL = (Path(__file__).parents[2] / "docs" / "client.md").read_text()


async def ended(process):
    out, err = await process.communicate()
    return process.returncode, out.decode().splitlines(), err.decode().splitlines()


async def test_two_copies_of_one_bot_play_each_other(server, command):
    args = "--bot", "sample_bots:Quick", "--matches", "2"
    first = await command(server.url, "--new", "speed", *args)
    link = (await first.stdout.readline()).decode().strip()
    await first.stderr.readline()
    second = await command(link, *args, "--name", "Bo")
    (status, mine, _), (their_status, theirs, _) = await ended(first), await ended(second)
    assert (status, their_status, len(mine)) == (0, 0, 2)
    opposite = {"won": "lost", "lost": "won", "drew": "drew"}
    words = [re.fullmatch(r"Speed: (\w+) against Bo", line)[1] for line in mine]
    assert theirs == [f"Speed: {opposite[word]} against Quick (bot)" for word in words]


async def test_another_bot_gets_the_kept_seat_and_ctrl_c_resigns(invite, command):
    ada = await invite("split")
    killed = await command(ada.table["link"], "--bot", "sample_bots:Idle")
    await ada.play(stop=lambda: ada.state["status"] == "playing" and ada.view["turn"] == 1)
    killed.kill()
    await killed.communicate()
    again = await command(ada.table["link"], "--bot", "./sample_bots.py:Hanging")
    assert await again.stderr.readline() == b"Took seat 1 at a table of Split.\n"
    assert await again.stderr.readline() == b"thinking\n"
    again.send_signal(signal.SIGINT)
    line = "Split: lost against Ada (by forfeit)"
    assert await ended(again) == (130, [line], [])
    assert (await ada.status("over"))["resigned"] == 1


def test_a_bot_gets_its_own_kept_seat_first_and_a_refused_secret_last(tmp_path):
    def seat(bot, new="unused"):
        return kept_seat(tmp_path, "127.0.0.1:1/t/abc", bot, new)

    with seat("C", "refused"), seat("A", "a") as a, seat("B", "b") as b:
        a.note_taken("A")
        b.note_taken("B")
    with seat("B") as first, seat("C") as second, seat("B") as third:
        assert (first.secret, second.secret, third.secret) == ("b", "a", "refused")


async def test_ctrl_c_before_the_deal_frees_the_seat(invite, command):
    ada = await invite()
    bot = await command(ada.table["link"], "--bot", "level1")
    await ada.until(lambda: ada.table["seats"][1]["here"])
    bot.send_signal(signal.SIGINT)
    assert (await ended(bot))[:2] == (130, [])
    await ada.until(lambda: ada.table["seats"][1]["kind"] == "open")


@pytest.mark.parametrize(
    ("kind", "why"),
    [
        ("Raising", r"raised KeyError: 'oops' \(sample_bots.py, line \d+\)"),
        ("Cheating", r"made an illegal move: Play\(seat=1, card='ZZ'.*"),
    ],
)
async def test_a_bot_that_fails_is_blamed_in_a_line_and_keeps_its_seat(invite, command, kind, why):
    ada = await invite("split")
    bot = await command(ada.table["link"], "--bot", f"sample_bots:{kind}")
    await ada.play(stop=lambda: ada.state["status"] == "playing" and ada.view["turn"] == 1)
    status, out, [_, error] = await ended(bot)
    assert (status, out) == (1, [])
    assert re.fullmatch(f"spitsplit: sample_bots:{kind} in seat 1 {why}; its seat is kept.*", error)
    await ada.until(lambda: ada.state.get("away") == [1])
    assert ada.state["status"] == "playing"


def test_a_name_stays_text_in_a_result():
    view = replace(new_game("split", seats=3).view(1), scores=(Fraction(7, 2), 200, 0))
    played = Played("", "split", ("\x1b[2J\u202e", "Me", ""), "win", view, None)
    assert result_line(played) == r"Split: won against \x1b[2J\u202e, Player 3 (200 to 3.5, 0)"


async def test_the_manuals_program_plays_a_match(invite, command):
    [program, _] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    ada = await invite()
    bot = await command(ada.table["link"], program=("-c", program))
    await ada.play(stop=lambda: ada.view["draw"][1] < 15 and ada.state["status"] == "playing")
    await ada.send("resign")
    outcome = (await ada.status("over"))["result"]["outcomes"][1]
    assert await ended(bot) == (0, [f"speed {outcome}"], [])


def test_the_manuals_state_is_read(capsys):
    [_, program] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out.splitlines() == re.findall("# prints: (.*)", program)
