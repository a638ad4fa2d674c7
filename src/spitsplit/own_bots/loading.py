"""Imports the class that a name stands for. That runs code, so a visitor never gives the name."""

import os
import sys
from importlib import import_module, invalidate_caches
from inspect import isclass
from pathlib import Path
from types import ModuleType
from typing import Any

from ..bots import Bot, UnknownBot
from .errors import BotFailed, described


def load_class(name: str) -> type[Bot[Any]]:
    module_name, _, class_name = name.partition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in (*module_name.split("."), class_name)):
        raise UnknownBot(f"{name!r:.60} is no bot: name your own as my_module:MyBot")
    try:
        module = sys.modules.get(module_name) or _import_from_here(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise UnknownBot(f"there is no module {module_name} in the current folder") from None
        raise BotFailed(f"importing {module_name} raised {described(error)}") from error
    kind = getattr(module, class_name, None)
    if not (isclass(kind) and issubclass(kind, Bot)):
        where = getattr(module, "__file__", None) or module_name
        own = Path(f"{module_name}.py")
        if own.is_file() and own.resolve() != Path(where).resolve():
            raise UnknownBot(f"rename {own}: Python already has a module called {module_name}")
        raise UnknownBot(f"{where} has no subclass of spitsplit.bots.Bot called {class_name}")
    return kind


def _import_from_here(module_name: str) -> ModuleType:
    """The current folder comes first for this import only, and last afterwards.

    If it stayed first, a `random.py` beside the bot would replace Python's own in every worker.
    """
    here = os.getcwd()
    if here not in sys.path:
        sys.path.append(here)
    invalidate_caches()
    sys.path.insert(0, here)
    try:
        return import_module(module_name)
    finally:
        if here in sys.path:
            sys.path.remove(here)
