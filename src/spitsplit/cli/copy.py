"""`spitsplit copy`."""

from typing import Annotated

import typer

from spitsplit.cli.backup import DataOption
from spitsplit.cli.errors import BadInput
from spitsplit.store.errors import StoreError


def copy(
    database: Annotated[
        str,
        typer.Option(
            envvar="SPITSPLIT_DATABASE", metavar="URL", help="The empty PostgreSQL database."
        ),
    ],
    data: DataOption = None,
) -> None:
    """Copy a SQLite store into PostgreSQL. Stop its server first."""
    from spitsplit.store import transfer  # Slow to import, so not for the other commands.

    try:
        count = transfer.copy(data, database)
    except StoreError as error:
        raise BadInput(str(error)) from None
    typer.echo(f"Copied {count:,} {'match' if count == 1 else 'matches'} into PostgreSQL")
