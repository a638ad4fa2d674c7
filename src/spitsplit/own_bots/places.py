"""Finds the last line of a bot's own code in a stack, and words it as " (my_bot.py, line 9)".

The text is empty if the stack has no such line.
"""

import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

_NOT_THEIRS = (Path(__file__).parent.parent, Path(traceback.__file__).parent)
_LIBRARIES = frozenset({"site-packages", "dist-packages"})


def place_of_error(error: BaseException) -> str:
    return _place_in_frames(reversed(list(traceback.walk_tb(error.__traceback__))))


def place_of_frame(frame: FrameType) -> str:
    return _place_in_frames(traceback.walk_stack(frame))


def place_in_dump(dump: str) -> str:
    """`dump` is `faulthandler`'s text, which has the main thread last and escapes paths."""
    main_thread = dump.rpartition("(most recent call first)")[2]
    return _first_of_theirs(
        (re.sub(r"\\(x[\da-f]{2}|u[\da-f]{4})", lambda c: chr(int(c[1][1:], 16)), file), int(line))
        for file, line in re.findall(r'File "(.*)", line (\d+)', main_thread)
    )


def _place_in_frames(frames: Iterable[tuple[FrameType, int | None]]) -> str:
    # A loop's jump back may have no line, and then the function's first line has to do.
    return _first_of_theirs(
        (frame.f_code.co_filename, line or frame.f_code.co_firstlineno) for frame, line in frames
    )


def _first_of_theirs(innermost_first: Iterable[tuple[str, int]]) -> str:
    for file, line in innermost_first:
        path = Path(file)
        is_library = any(map(path.is_relative_to, _NOT_THEIRS)) or _LIBRARIES & set(path.parts)
        if path.suffix == ".py" and not is_library:
            return f" ({path.name}, line {line})"
    return ""
