"""`croupier backup`: every room, in one file."""

from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.options import DatabaseOption, JsonOption
from croupier.cli.output import print_json
from croupier.text import counted, inert


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make. It must not exist.")],
    db: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy every room to a file, for `croupier restore`. This works while the server runs.

    \b
    Example:
      croupier backup monday.db
    """
    from croupier.store.backup import back_up
    from croupier.store.database import Database

    with Database(db) as database:
        rooms = back_up(database, file.expanduser())
    if as_json:
        print_json({"rooms": rooms})
    else:
        print(f"Backed up {counted(len(rooms), 'room')} to {inert(str(file))}.")
