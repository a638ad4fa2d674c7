"""The training example, run as its reader would run it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
BOT = "examples.learn_split:Learned"


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def trained(folder, matches):
    shutil.copytree(EXAMPLES, folder / "examples")
    python(folder, "examples/learn_split.py", "--matches", str(matches))
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("clone"), 2000)


def interval_against_random(folder):
    command = f"simulate split --players {BOT},random --matches 40 --seed 7 --rule target=100"
    return json.loads(python(folder, "-m", "spitsplit", *command.split(), "--json"))["intervals"][0]


def test_a_short_run_clearly_beats_random_and_no_run_does_not(folder, tmp_path):
    assert interval_against_random(folder)[0] > 0.75
    assert interval_against_random(trained(tmp_path, 0))[1] < 0.75
