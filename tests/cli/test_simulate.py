import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from spitsplit.cli.main import run
from spitsplit.records import read_record

OWN_BOTS = """
import sys
from spitsplit import Play
from spitsplit.bots import Bot

print("loading")

class Chatty(Bot):
    def __init__(self):
        print("hello")

    def choose(self, view):
        return self.rng.choice(view.legal_actions())

class Punctual(Chatty):
    def reaction_ms(self, view, action):
        return 500

class Unlucky(Chatty):
    def choose(self, view):
        if self.rng.random() < 0.01:
            raise KeyError("oops")
        return super().choose(view)

class Cheat(Bot):
    def choose(self, view):
        return Play(1 - view.seat, "AS", 0)

class Silent(Bot):
    def choose(self, view):
        pass

class Quitter(Bot):
    def choose(self, view):
        sys.exit(0)

class Cancelled(Bot):
    def choose(self, view):
        raise GeneratorExit

class Timeless(Chatty):
    def reaction_ms(self, view, action):
        return float("nan")

class Unfinished(Bot):
    pass

class Collector(Chatty):
    games = ["chess"]

class NotABot:
    pass
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of its own, which holds the module `own`."""
    (tmp_path / "own.py").write_text(OWN_BOTS)
    (tmp_path / "broken.py").write_text("import no_such_library\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def command(line):
        return (run(["simulate", *shlex.split(line)]), *capsys.readouterr())

    yield command
    for module in ("own", "my_bot"):
        sys.modules.pop(module, None)


def test_the_table_shows_shares_intervals_and_the_seed(simulate):
    status, out, err = simulate("speed --players random@100,random@3000 --matches 10 --seed 4")
    assert (status, err) == (0, "")
    assert "10 matches of Speed, seed 4" in out
    assert re.search(r"0 +random@100 +100.0% +72.2% to 100.0%", out)


def test_a_handicap_helps_the_seat_that_its_sign_names(simulate, capsys):
    line = "speed --players random,random --matches 8 --seed 1"
    _, out, _ = simulate(f"{line} --handicap 7 --json")
    assert json.loads(out)["handicap"] == 7
    assert json.loads(out)["wins"][0] > 0.8
    _, out, _ = simulate(f"{line} --handicap -7 --records out")
    assert "Handicap: 7 for seat 1" in out
    assert float(re.search(r"1 +random +([\d.]+)%", out)[1]) > 80
    assert run(["replay", "out/speed-1-1.jsonl"]) == 0
    assert "Handicap: 7 for random 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("speed --handicap 8", "from -7 to 7"),
        ("split --handicap 1", "split has no option 'handicap'"),
        ("speed --handicap 1 --rule handicap=-1", "disagree"),
    ],
)
def test_a_bad_handicap_is_named(simulate, line, why):
    status, _, err = simulate(f"{line} --players random,random")
    assert status == 2
    assert why in err


def test_a_terminal_gets_a_progress_bar_outside_the_json(simulate, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    _, out, err = simulate("speed --players random,random --matches 3 --json")
    assert "3/3" in err
    assert json.loads(out)["matches"] == 3


def test_a_seed_gives_the_same_matches_whatever_the_jobs(simulate):
    line = "speed --players own:Chatty,level7 --matches 12 --seed 9 --ping 20,200 --jitter 0.2"
    one, two = (simulate(f"{line} --json --jobs {n} --records {n}/deep") for n in (1, 2))
    assert one[:2] == two[:2]
    assert sum(json.loads(one[1])["wins"]) == pytest.approx(1)
    files = [{path.name: path.read_bytes() for path in Path(n).glob("deep/*")} for n in "12"]
    assert files[0] == files[1]
    assert len(set(files[0].values())) == 12


def test_records_hold_the_rules_the_players_and_the_wins(simulate):
    _, out, _ = simulate(
        "split --players greedy,random,easy --matches 6 --records out --json "
        "--rule style=original --rule target=40"
    )
    records = [read_record(path) for path in Path("out").iterdir()]
    assert {(record.rules.style, record.rules.target) for record in records} == {("original", 40)}
    assert [player.bot for player in records[0].players] == ["greedy", "random", "easy"]
    winners = [record.replay().winners for record in records]
    wins = [sum((seat in seats) / len(seats) for seats in winners) / 6 for seat in range(3)]
    assert json.loads(out)["wins"] == pytest.approx(wins)


def test_without_a_seed_the_one_chosen_is_reported(simulate):
    line = "spit --players level1,level1 --matches 4 --rule max_rounds=1 --rule wrap=false --json"
    _, out, _ = simulate(line)
    assert simulate(f"{line} --seed {json.loads(out)['seed']}")[1] == out


def test_ping_decides_only_without_equalising(simulate):
    line = "speed --players random@100,random@100 --ping 0,300 --matches 80 --seed 1 --json"
    assert json.loads(simulate(f"{line} --no-equalise")[1])["wins"][0] > 0.75
    assert 0.35 < json.loads(simulate(line)[1])["wins"][0] < 0.65


def test_exact_ties_favour_no_seat(simulate):
    line = "spit --players own:Punctual,own:Punctual --rule max_rounds=1 --matches 100 --seed 1"
    assert 0.35 < json.loads(simulate(f"{line} --json")[1])["wins"][0] < 0.65


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("snap --players random,random", "unknown game 'snap'"),
        ("spit --players level9,random", "no bot 'level9'"),
        ("spit --players random", "takes 2 players"),
        ("split --players random,random,random,random,random,random", "2 to 5 players"),
        ("spit --players random,random --rule colour=red", "no option 'colour'"),
        ("spit --players random,random --rule seed=1", "no option 'seed'"),
        ("spit --players random,random --rule wrap=maybe", "true or false"),
        ("spit --players random,random --rule wrap", "KEY=VALUE"),
        ("spit --players random,random --ping 20", "each of the 2 players"),
        ("spit --players random,random --ping 20,nan", "--ping"),
        ("spit --players random,random --ping 20,-1", "--ping"),
        ("spit --players random,random --jitter 20", "--jitter"),
        ("spit --players random,random --matches 0", "--matches"),
        ("spit --players random,random --jobs 0", "--jobs"),
        ("spit --players missing:Bot,random", "no module missing"),
        ("spit --players own:Missing,random", "called Missing"),
        ("spit --players own:NotABot,random", "subclass"),
        ("spit --players own,random", "as in own:MyBot"),
        ("spit --players own.py,random", "as in own:MyBot"),
        ("spit --players :,random", "my_module:MyBot"),
    ],
)
def test_bad_usage_names_the_cause(simulate, line, says):
    status, out, err = simulate(line)
    assert (status, out) == (2, "")
    assert says in err.splitlines()[-1]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("spit --players random,own:Cheat", "own:Cheat in seat 1 made an illegal move: Play("),
        ("split --players own:Silent,greedy", "0 made an illegal move: choose returned None"),
        ("split --players own:Silent,greedy", "(legal: Draw(seat=0, source='pile'), Draw("),
        ("speed --players own:Quitter,random", "own:Quitter in seat 0 raised SystemExit"),
        ("speed --players own:Cancelled,random", "own:Cancelled in seat 0 raised GeneratorExit"),
        ("speed --players own:Timeless,random", "reaction time nan"),
        ("speed --players own:Unfinished,random", "choose"),
        ("speed --players broken:Bot,random", "'no_such_library' (broken.py, line 1)"),
        ("speed --players random,random --records own.py", "is a file"),
    ],
)
def test_bad_input_names_the_cause(simulate, line, says):
    status, out, err = simulate(f"{line} --matches 2")
    assert (status, out) == (1, "")
    assert says in err.splitlines()[-1]
    assert "Traceback" not in err


def test_a_bot_that_raises_is_named_with_the_seed_that_repeats_it(simulate):
    line = "speed --players random,own:Unlucky"
    status, _, err = simulate(f"{line} --matches 50 --seed 1 --jobs 2")
    error = err.splitlines()[-1]
    assert status == 1
    assert "own:Unlucky in seat 1 raised KeyError: 'oops' (own.py, line 22)" in error
    again = error.partition("repeat it with ")[2]
    assert "--seed 1 " not in again
    assert simulate(f"{line} {again}")[2].splitlines()[-1] == error


def test_with_no_limit_the_whole_traceback_comes_before_the_line(simulate):
    status, out, err = simulate("speed --players own:Quitter,random --jobs 1 --time-limit 0")
    assert (status, out) == (1, "")
    assert "in choose\n    sys.exit(0)" in err
    assert err.splitlines()[-1].startswith("spitsplit: own:Quitter in seat 0 raised SystemExit")


def test_a_file_plays_whatever_its_games_and_records_leave_its_folders_out(simulate, tmp_path):
    players = shlex.quote(f"{tmp_path}/own.py:Collector,random")
    assert simulate(f"speed --players {players} --matches 1 --seed 1 --records out")[0] == 0
    assert read_record("out/speed-1-1.jsonl").players[0].bot == "own:Collector"


def test_a_file_named_as_one_of_pythons_modules_is_harmless_and_explained(simulate):
    Path("random.py").write_text(OWN_BOTS)
    assert simulate("speed --players own:Chatty,random --matches 2 --jobs 2")[0] == 0
    status, _, err = simulate("speed --players random:Chatty,random")
    assert status == 2
    assert "rename random.py" in err


def test_the_bots_in_the_manual_work_and_the_last_beats_greedy(simulate):
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
    Path("my_bot.py").write_text("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)))

    def interval(line, matches):
        status, out, err = simulate(f"{line} --matches {matches} --seed 1 --jobs 1 --json")
        assert status == 0, err
        return json.loads(out)["intervals"][0]

    assert interval("speed --players my_bot:Runner,level1", 10)[0] > 0.5
    assert interval("split --players my_bot:Guesser,greedy", 10)[1] < 0.5
    assert interval("split --players my_bot:Thinker,greedy", 150)[0] > 0.5
