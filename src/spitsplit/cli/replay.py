"""`spitsplit replay`: check records against the rules and report their outcomes."""

import json
from typing import Annotated, Any

import typer

from ..records import Note, Record, RecordError, read_record
from ..records._seeds import COMMIT
from ..rules import Game, Resign, SplitGame
from ..rules._race import RaceGame
from .errors import complain, harmless
from .score import json_number, show_points


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Records, in .jsonl.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each good file.")
    ] = False,
) -> None:
    """Check records against the rules and report their outcomes."""
    good = [_report(file, as_json) for file in files]
    raise typer.Exit(0 if all(good) else 1)


def _report(file: str, as_json: bool) -> bool:
    try:
        record = read_record(file)
    except RecordError as error:
        complain(f"{file}: {error}")
        return False
    except OSError as error:
        complain(f"{file}: can't be read: {error.strerror}")
        return False
    game = record.replay()
    if as_json:
        print(json.dumps({"file": file, **_outcome(record, game)}), flush=True)
    else:
        print(harmless(f"{file}: {_headline(record, game)}"))
        for line in (_standings(record, game), _shuffles(record)):
            print(f"  {harmless(line)}", flush=True)
    return True


def _outcome(record: Record, game: Game[Any]) -> dict[str, Any]:
    outcome = {
        "game": game.name,
        "finished": game.finished,
        "winners": game.winners,
        "rounds": game.round,
    }
    if isinstance(game, SplitGame):
        outcome["scores"] = [json_number(score) for score in game.scores]
    elif isinstance(game, RaceGame):
        outcome["cards"] = game.cards
    if record.commitment:
        outcome["commitment"] = record.commitment
    return outcome


def _name(record: Record, seat: int) -> str:
    names = [(player.name.strip() or player.bot or "")[:60] for player in record.players]
    name = names[seat]
    if names.count(name) > 1 and name:
        return f"{name} {names[: seat + 1].count(name)}"
    return name or f"seat {seat}"


def _headline(record: Record, game: Game[Any]) -> str:
    winners = " and ".join(_name(record, seat) for seat in game.winners)
    if not game.finished:
        result = "not finished"
    elif any(isinstance(entry.event, Resign) for entry in record.entries):
        result = f"{winners} won by resignation"
    else:
        result = f"{winners} {'won' if len(game.winners) == 1 else 'tied'}"
    return f"{game.name.title()}, {game.round} round{'' if game.round == 1 else 's'}: {result}"


def _standings(record: Record, game: Game[Any]) -> str:
    if isinstance(game, SplitGame):
        title, figures = "Scores", [show_points(s, game.rules.target) for s in game.scores]
    else:
        title, figures = "Cards left", _outcome(record, game)["cards"]
    return f"{title}: " + ", ".join(f"{_name(record, s)} {n}" for s, n in enumerate(figures))


def _shuffles(record: Record) -> str:
    if record.commitment:
        return f"Shuffles confirmed: each follows from the seeds. Commitment {record.commitment}"
    if any(isinstance(e.event, Note) and e.event.kind == COMMIT for e in record.entries):
        return "Shuffles not checked: the record stops before its seed is revealed"
    return "Shuffles not checked: the record has no seeds"
