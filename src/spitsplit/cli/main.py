"""The `spitsplit` command: registers the commands and turns failures into exit statuses."""

import io
import sys
from typing import Annotated

import typer

from .backup import backup
from .copy import copy
from .errors import CommandError, complain
from .replay import replay
from .score import score
from .serve import serve
from .simulate import simulate

app = typer.Typer(
    name="spitsplit",
    help="Play Spit, Speed and Split in a browser. With no command, `serve` runs.",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for _command in (serve, replay, score, simulate, backup, copy):
    app.command()(_command)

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


def main() -> None:
    """The entry point."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name or suit that the terminal's encoding lacks is no reason to fail.
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
