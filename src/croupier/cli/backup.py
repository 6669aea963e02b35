"""`croupier backup`: every room, in one file."""

from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.options import DatabaseOption
from croupier.text import counted, inert


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make. It must not exist.")],
    db: DatabaseOption = None,
) -> None:
    """Copy every room to a file, for `croupier restore`. This works while the server runs.

    \b
    Example:
      croupier backup monday.db
    """
    from croupier.store.backup import back_up, opened_to_read

    with opened_to_read(db) as database:
        count = back_up(database, file.expanduser())
    print(f"Backed up {counted(count, 'room')} to {inert(str(file))}.")
