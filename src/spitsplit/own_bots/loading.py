"""Imports the class that a name stands for. That runs code, so a visitor never gives the name.

A name is `SOURCE:CLASS`. The source is a module, as `bots.mine`, or a file, as `bots/mine.py`.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module, invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isclass
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, TypeGuard

from ..bots import Bot, UnknownBot
from .errors import BotFailed, described

_folders: set[Path] = set()
"""Those from which bots have been imported."""
_file_numbers = count(1)


def load_class(name: str) -> type[Bot[Any]]:
    source, class_name = _parts(name)
    if not (source and class_name.isidentifier()):
        raise UnknownBot(
            f"{name!r:.60} is no bot: name your own as my_module:MyBot or bots/mine.py:MyBot"
        )
    module = _import_module(source) if _is_module(source) else _import_file(source)
    kind = getattr(module, class_name, None)
    if not _is_bot_class(kind):
        where = getattr(module, "__file__", None) or source
        own = Path(f"{source}.py")
        if _is_module(source) and own.is_file() and own.resolve() != Path(where).resolve():
            raise UnknownBot(f"rename {own}: Python already has a module called {source}")
        missing = f"{where} has no subclass of spitsplit.bots.Bot called {class_name}"
        raise UnknownBot(missing + _advice(module, class_name))
    return kind


def _is_bot_class(kind: object) -> TypeGuard[type[Bot[Any]]]:
    return isclass(kind) and issubclass(kind, Bot)


def _advice(module: ModuleType, class_name: str) -> str:
    """What to do about a name that is no bot's class in `module`."""
    found = vars(module).get(class_name)
    if isclass(found):
        return f": write class {class_name}(Bot)"
    if isinstance(found, Bot):
        return f": name its class, {type(found).__name__}, since each match needs a new bot"
    if callable(found):
        return ": make that function the choose method of such a class"
    bots = [name for name, kind in vars(module).items() if _is_bot_class(kind) and kind is not Bot]
    return f": it has {', '.join(bots):.200}" if bots else ""


def public_name(name: str) -> str:
    """The name that others may see, which has no folders: `bots/my-bot.py:G` is `my_bot:G`."""
    if ":" not in name:
        return name
    source, class_name = _parts(name)
    module_name = source if _is_module(source) else re.sub(r"\W", "_", Path(source).name)
    return f"{module_name}:{class_name}"


def _parts(name: str) -> tuple[str, str]:
    source, _, class_name = name.rpartition(":")  # A path on Windows has a colon of its own.
    return source.removesuffix(".py"), class_name


def _is_module(source: str) -> bool:
    return all(map(str.isidentifier, source.split(".")))


def _import_module(name: str) -> ModuleType:
    if module := sys.modules.get(name):
        return module
    try:
        with _importing_from(Path.cwd()):
            return import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise UnknownBot(f"there is no module {name} in the current folder") from None
        raise BotFailed(f"importing {name} raised {described(error)}") from error


@cache
def _import_file(source: str) -> ModuleType:
    file = Path(os.path.realpath(os.path.expanduser(f"{source}.py")))
    # The module gets a name of its own, since `old/mine.py` may meet `new/mine.py`.
    spec = spec_from_file_location(f"_own_bot_{next(_file_numbers)}", file)
    if not (os.path.isfile(file) and spec and spec.loader):
        raise UnknownBot(f"there is no file {source}.py")
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        with _importing_from(file.parent):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise BotFailed(f"importing {source}.py raised {described(error)}") from error
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """The folder comes first for this import only, and last afterwards.

    If it stayed first, a `random.py` beside the bot would replace Python's own in every worker.
    """
    _forget_namesakes(folder)
    _folders.add(folder)
    entry = str(folder)
    if entry not in sys.path:
        sys.path.append(entry)
    invalidate_caches()
    sys.path.insert(0, entry)
    try:
        yield
    finally:
        if entry in sys.path:
            sys.path.remove(entry)


def _forget_namesakes(folder: Path) -> None:
    """Keep the `helpers.py` of another bot's folder from standing for the one in this folder."""
    others = _folders - {folder}
    for name, module in list(sys.modules.items()) if others else ():
        top = name.partition(".")[0]
        for own in filter(os.path.exists, (folder / top, folder / f"{top}.py")):
            file = Path(getattr(module, "__file__", None) or "")
            if any(file.is_relative_to(other / own.name) for other in others):
                sys.modules.pop(name, None)
