"""The `spitsplit` command: registers the commands and turns failures into exit statuses."""

import glob
import io
import os
import re
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from .backup import backup
from .copy import copy
from .errors import CommandError, complain
from .join import join
from .remove import remove
from .replay import replay
from .score import score
from .serve import serve
from .simulate import simulate
from .tournament import tournament


def _plain_switches(params: list[Any]) -> list[Any]:
    """Stop Typer's help from printing <bool> beside a flag that takes no value."""
    for param in params:
        if isinstance(param, TyperOption) and param.is_flag:
            param.metavar = ""
    return params


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plain_switches(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plain_switches(super().get_params(ctx))


app = typer.Typer(
    cls=_Group,
    name="spitsplit",
    help="Play Spit, Speed and Split in a browser. With no command, `serve` runs.",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for _command in (serve, replay, score, simulate, tournament, join, backup, copy, remove):
    app.command(cls=_Command)(_command)

_OWN_FLAGS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"spitsplit {version('spitsplit')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def run(args: list[str]) -> int:
    """Run one command line and return its exit status."""
    if not args or (args[0].startswith("-") and args[0] not in _OWN_FLAGS):
        args = ["serve", *args]
    try:
        status = app(args, prog_name="spitsplit", standalone_mode=False)
    except CommandError as error:
        complain(f"spitsplit: {error}")
        return error.status
    except typer.TyperException as error:
        message = " ".join(error.format_message().split())
        stray = re.search(r"extra argument\(s\) \((\w+)", message)
        if stray and stray[1] in typer.main.get_group(app).commands:
            message = f"the command goes before its options: spitsplit {stray[1]} [OPTIONS]"
        complain(f"spitsplit: {message.replace('Value error, ', '')}")
        return error.exit_code
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        complain(f"spitsplit: {where}{error.strerror or error}")
        return 1
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        complain(f"spitsplit: internal error: {error!r} (PYTHONDEVMODE=1 shows where)")
        return 1
    return status if isinstance(status, int) else 0


def expanded(args: list[str]) -> list[str]:
    """Expand ~, * and ? in the arguments, since Windows shells leave that to the program."""
    found = []
    for arg in map(os.path.expanduser, args):
        is_pattern = args[0] == "replay" and ("*" in arg or "?" in arg)
        # On Windows a bracket is an ordinary character.
        files = sorted(glob.glob(arg.replace("[", "[[]"))) if is_pattern else []
        found += files or [arg]
    return found


def main() -> None:
    """The entry point."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name or suit that the terminal's encoding lacks is no reason to fail.
            stream.reconfigure(errors="backslashreplace")
    args = sys.argv[1:]
    sys.exit(run(expanded(args) if sys.platform == "win32" else args))
