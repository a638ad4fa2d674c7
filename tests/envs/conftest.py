import sys
from types import ModuleType

import pytest


@pytest.fixture
def own_bots(monkeypatch):
    """An empty module. A class that a test puts in it is the bot `own:Name`."""
    monkeypatch.setitem(sys.modules, "own", ModuleType("own"))
    return sys.modules["own"]
