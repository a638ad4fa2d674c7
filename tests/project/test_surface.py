"""The public names. Adding one is a promise; removing one breaks someone's bot."""

import ast
import importlib
import pkgutil
from pathlib import Path

import pytest

import spitsplit

RULES = """
    Action Card DECK Deal Discard Draw Event Flip GAMES Game IllegalAction Move Play Reshuffle
    Resign Rules RulesError Side SpeedGame SpeedRules SpeedView Spit SpitGame SpitRound SpitRules
    SpitSplitError SpitView SplitGame SplitRound SplitRules SplitView Take Turn View card_value fits
    new_game split_points split_totals
"""
PUBLIC = {
    "spitsplit": RULES,
    "spitsplit.rules": RULES,
    "spitsplit.records": "Entry MatchResult Note Player Record RecordError read_record",
    "spitsplit.bots": "Bot UnknownBot bot_names make_bot",
    "spitsplit.client": "JoinError Played join read_view",
    "spitsplit.envs": """
        Observation OneSeatEnv PolicyBot action_for observe speed_v0 spit_v0 split_v0
    """,
    "spitsplit.envs.speed_v0": "parallel_env",
    "spitsplit.envs.spit_v0": "parallel_env",
    "spitsplit.envs.split_v0": "env raw_env",
}
DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_these_and_are_in_the_manual(name):
    module = importlib.import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    manual = "".join(page.read_text() for page in DOCS.glob("*.md"))
    assert [
        each for each in module.__all__ if not hasattr(module, each) or each not in manual
    ] == []
    if name != "spitsplit":
        inside = [each.name for each in pkgutil.iter_modules(getattr(module, "__path__", []))]
        assert {each for each in inside if not each.startswith("_")} <= set(module.__all__)


def test_a_games_attributes_are_these():
    shared = {"name", "rules", "seats", "phase", "round", "finished", "winners", "results"}
    shared |= {"active_seats", "advance", "apply", "legal_actions", "view"}
    for name, own in (("spit", "cards"), ("speed", "cards"), ("split", "scores")):
        assert {each for each in dir(spitsplit.new_game(name)) if each[0] != "_"} == {*shared, own}


@pytest.mark.parametrize(
    "package",
    ["rules", "records", "bots", "table", "bot_seat", "rooms", "solver", "arena", "review"],
)
def test_the_core_uses_no_global_random_state(package):
    """The import contracts can't see this: `random.Random` is fine, `random.choice` is not."""
    root = Path(spitsplit.__file__).parent
    files = [*root.glob(f"{package}.py"), *root.glob(f"{package}/**/*.py")]
    used = set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("random", "np.random"):
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module == "random":
            used.update(alias.name for alias in node.names)
    assert files
    assert used <= {"Random", "default_rng", "Generator"}
