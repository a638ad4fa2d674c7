"""Bots that are given as files."""

import sys

import pytest

from spitsplit.bots import UnknownBot
from spitsplit.own_bots.errors import BotFailed
from spitsplit.own_bots.loading import load_class, public_name

BOT = """
from spitsplit.bots import Bot
from beside import WORD

class G(Bot):
    word = WORD

    def choose(self, view):
        import later
        return later.WORD
"""


@pytest.fixture(autouse=True)
def _folders(tmp_path, monkeypatch):
    for folder in ("old", "new"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "my-bot.py").write_text(BOT)
        for sibling in ("beside", "later"):
            (tmp_path / folder / f"{sibling}.py").write_text(f"WORD = {folder!r}")
    monkeypatch.chdir(tmp_path / "new")
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for sibling in ("beside", "later"):
        sys.modules.pop(sibling, None)


def test_two_files_of_one_name_each_import_what_is_beside_them(tmp_path):
    names = "my-bot.py:G", "../old/my-bot.py:G", f"{tmp_path}/new/my-bot.py:G"
    kinds = list(map(load_class, names))
    assert [kind.word for kind in kinds] == ["new", "old", "new"]
    assert kinds[0]().choose(None) == "new"
    assert list(map(load_class, names)) == kinds
    assert set(map(public_name, names)) == {"my_bot:G"}


def test_a_file_that_is_missing_or_broken_is_named(tmp_path):
    with pytest.raises(UnknownBot, match=r"there is no file bots/none\.py"):
        load_class("bots/none.py:G")
    (tmp_path / "bad.py").write_text("import json\njson.loads('')")
    with pytest.raises(BotFailed, match=r"JSONDecodeError.* \(bad\.py, line 2\)$"):
        load_class("../bad.py:G")


@pytest.mark.parametrize(
    ("name", "public"),
    [("bots.mine:G", "bots.mine:G"), ("mine.py:G", "mine:G"), ("C:/Ada/mine.py:G", "mine:G")],
)
def test_a_public_name_has_no_folders(name, public):
    assert public_name(name) == public
