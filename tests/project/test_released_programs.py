"""Programs from the first release's manual still print what that release printed.

The Python in tests/fixtures/programs is as that manual gave it, and is never edited. The commands
are the manual's too, with a seed, fewer matches and records to check. Its protocol client,
`seat.py`, is run by tests/server/test_protocol_page.py.
"""

import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from gymnasium.utils import seeding

from spitsplit.cli.main import run

PROGRAMS = Path(__file__).parents[1] / "fixtures" / "programs"
UNSEEDED = PROGRAMS / "examples" / "environments_2.py"
EXAMPLES = sorted(set(PROGRAMS.glob("examples/*.py")) - {UNSEEDED})
# `expert` may grow stronger in any release, so the course of its match is not fixed.
EXPERTS_SCORES = re.compile(r'("out/split-1-1.jsonl".*"rounds": )\d+, "scores": \[[\d.]+, [\d.]+]')


@pytest.fixture(autouse=True)
def readers_folder(v1_records, tmp_path, monkeypatch):
    """Work in a folder with the files that the manual speaks of."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    shutil.copytree(v1_records, tmp_path, dirs_exist_ok=True)
    shutil.copy("spit-seeded.jsonl", "match.jsonl")
    shutil.copy(PROGRAMS / "my_bot.py", tmp_path)
    yield
    sys.modules.pop("my_bot", None)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_prints_the_same(example, capsys, monkeypatch):
    # One example samples its moves from an action space that it never seeds.
    generator = seeding.np_random
    monkeypatch.setattr(seeding, "np_random", lambda seed=None: generator(seed or 0))
    runpy.run_path(str(example), run_name="__main__")
    assert capsys.readouterr().out == example.with_suffix(".txt").read_text()


def test_the_example_whose_moves_have_no_seed_plays_to_the_end(capsys):
    runpy.run_path(str(UNSEEDED), run_name="__main__")
    assert re.match(r"Spit, round \d+: won by player_", capsys.readouterr().out)


def test_the_commands_print_the_same(capsys):
    transcript = (PROGRAMS / "commands.txt").read_text()
    for line in transcript.splitlines():
        if line.startswith("$ spitsplit "):
            print(line)
            assert run(shlex.split(line)[2:]) == 0
    printed = capsys.readouterr().out
    assert EXPERTS_SCORES.sub(r"\1", printed) == EXPERTS_SCORES.sub(r"\1", transcript)
