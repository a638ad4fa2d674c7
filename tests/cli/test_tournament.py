import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from spitsplit import Deal
from spitsplit.cli.main import run
from spitsplit.records import read_record

DOCS = Path(__file__).parents[2] / "docs"
OWN_BOTS = """
from spitsplit.bots import Bot

class AVeryLongNameForABotThatOnlyGuessesWhatToDo(Bot):
    def choose(self, view):
        return self.rng.choice(view.legal_actions())

class Unlucky(Bot):
    def choose(self, view):
        if view.seat == 1 and view.round == 2 and "AS" in view.hand:
            raise KeyError(view.hand)
        return self.rng.choice(view.legal_actions())
"""


@pytest.fixture
def tournament(tmp_path, monkeypatch, capsys):
    (tmp_path / "entrants.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    return lambda line: (run(["tournament", *shlex.split(line)]), *capsys.readouterr())


@pytest.mark.parametrize(
    "line",
    [
        "split --players easy,greedy,random --rule style=original --rule target=40",
        "speed --players level5,level6,level1 --rule same_rank=true",
        "spit --players level5,level6,level1 --rule max_rounds=1",
    ],
)
def test_the_figures_are_those_of_the_records_and_each_deal_is_played_from_both_seats(
    tournament, line
):
    result = json.loads(tournament(f"{line} --matches 5 --seed 3 --records out --json")[1])
    game, players = result["game"], result["players"]
    assert (result["matches"], len(list(Path("out").iterdir()))) == (6, 18)
    wins, first_deals = [[0] * 3 for _ in players], set()
    for path in Path("out").iterdir():
        deal, a, b = map(int, re.fullmatch(rf"{game}-3-(\d)-(\d)v(\d)", path.stem).groups())
        record = read_record(path)
        assert [player.bot for player in record.players] == [players[a - 1], players[b - 1]]
        key, value = line.split()[-1].split("=")
        assert str(getattr(record.rules, key)).lower() == value
        first_deals.add((deal, next(e.event for e in record.entries if type(e.event) is Deal)))
        winners = record.replay().winners
        wins[a - 1][b - 1] += (0 in winners) / len(winners) / 6
        wins[b - 1][a - 1] += (1 in winners) / len(winners) / 6
    assert len(first_deals) == len({cards for _, cards in first_deals}) == 3
    for row, expected in zip(result["against"], wins, strict=True):
        assert [cell["wins"] if cell else 0 for cell in row] == pytest.approx(expected)
    assert result["wins"] == pytest.approx([sum(row) / 2 for row in wins])
    assert result["ranks"][2] == 3


def test_a_seed_gives_the_same_whatever_the_jobs(tournament):
    line = "speed --players level6,level7,random --matches 8 --json"
    _, out, _ = tournament(line)
    assert tournament(f"{line} --seed {json.loads(out)['seed']} --jobs 2")[1] == out


def test_a_bot_named_twice_is_numbered_and_ties_with_itself(tournament):
    _, out, _ = tournament("speed --players level1,level8,level8 --matches 20 --seed 1")
    assert re.findall(r"^(\d) +(level\d(?: #\d)?) ", out, re.MULTILINE) == [
        ("1", "level8 #1"),
        ("1", "level8 #2"),
        ("3", "level1"),
    ]
    assert "level8 #1 against level8 #2: 50.0% (33.6% to 66.4%), too close to call" in out
    assert "level8 #2 beat level1: 100.0% (65.4% to 100.0%)" in out


@pytest.mark.parametrize("width", [20, 44])
def test_a_narrow_terminal_folds_a_long_name_and_keeps_the_figures(tournament, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    name = "entrants:AVeryLongNameForABotThatOnlyGuessesWhatToDo"
    _, out, _ = tournament(f"split --players {name},greedy --matches 4 --seed 1")
    table = out.partition("\n\n")[0].splitlines()[1:]
    assert max(map(len, table)) <= max(width, 40)
    assert re.fullmatch(r"1 +greedy +100.0% +16.5% to 100.0%", table[1])
    assert "".join(line[4:].split()[0] for line in table[2:]) == name


def test_the_flags_that_repeat_a_failure_repeat_it(tournament):
    line = "split --players greedy,entrants:Unlucky,easy --matches 60 --seed 1 --jobs 2"
    status, out, err = tournament(line)
    assert (status, out) == (1, "")
    assert "entrants:Unlucky in seat 1 raised KeyError" in err
    again = err.partition("repeat it with ")[2]
    assert "--seed 1 " not in again
    assert tournament(f"{line} {again}")[2] == err


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("split --players greedy", "2 to 64 bots between commas, not 1"),
        (f"split --players {','.join(['easy'] * 65)}", "not 65"),
        ("split --players greedy,easy,level1", "no bot 'level1'"),
        ("split --players greedy,easy,entrants:Absent", "called Absent"),
        ("snap --players greedy,easy", "unknown game"),
        ("split --players greedy,easy --rule wrap=false", "no option 'wrap'"),
        (f"split --players greedy,easy --matches {10**30}", "--matches"),
    ],
)
def test_bad_usage_names_the_cause(tournament, line, says):
    status, out, err = tournament(f"{line} --records out")
    assert (status, out) == (2, "")
    assert says in err
    assert not Path("out").exists()


def test_the_manuals_commands_print_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delitem(sys.modules, "my_bot", raising=False)

    def blocks(page, kind):
        return re.findall(rf"```{kind}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)

    Path("my_bot.py").write_text("\n".join(blocks("bots.md", "python")))
    Path("stuck.py").write_text(*blocks("measuring.md", "python"))
    examples = blocks("measuring.md", "console")
    assert examples
    for example in examples:
        command, _, expected = example.partition("\n")
        run(shlex.split(command)[2:])
        assert "".join(capsys.readouterr()) == expected
