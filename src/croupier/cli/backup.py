"""`croupier backup`: every room, in one file."""

from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.options import DatabaseOption
from croupier.cli.restore import fail_if_damaged
from croupier.text import counted, inert


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make. It must not exist.")],
    db: DatabaseOption = None,
) -> None:
    """Copy every room to a file, for `croupier restore`. This works while the server runs.

    Every room is read back from the copy. If one is damaged, the command names it and exits with status 1.

    \b
    Example:
      croupier backup monday.db
    """
    from croupier.store.backup import back_up, opened_to_read

    with opened_to_read(db) as database:
        count, damaged = back_up(database, file.expanduser())
    print(f"Backed up {counted(count, 'room')} to {inert(str(file))}.")
    fail_if_damaged(damaged, "The backup is kept, and the other rooms can be restored from it.")
