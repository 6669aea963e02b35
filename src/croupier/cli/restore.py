"""`croupier restore`: rooms from a backup."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.options import DatabaseOption, JsonOption
from croupier.cli.output import print_json
from croupier.text import counted, inert


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or any SQLite database of rooms.")],
    db: DatabaseOption = None,
    room: Annotated[
        list[str] | None, typer.Option("--room", metavar="ROOM", help="Restore only this room. May be repeated.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Put back rooms that exist too, losing their play since the backup.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Bring back the rooms of a backup that the database lacks. This works while the server runs.

    \b
    Examples:
      croupier restore monday.db
      croupier restore monday.db --room k3mzq7w2xh5a --replace
    """
    from croupier.server.setup import new_seed, now
    from croupier.store.backup import opened_backup
    from croupier.store.database import Database
    from croupier.store.restoring import restore_rooms

    with opened_backup(file.expanduser()) as backup, Database(db, create=True) as database:
        restored, kept, damaged = restore_rooms(backup, database, set(room or ()), now(), new_seed, replace=replace)
    if as_json:
        print_json({"restored": restored, "kept": kept} | ({"damaged": damaged} if damaged else {}))
    else:
        print(f"Restored {counted(len(restored), 'room')} to {database.name}.")
        if restored:
            print("Any open round that the software draws has given back its stakes, and has a fresh number.")
        if kept:
            print(f"It had {len(kept):,} already. To put those back as the backup has them, add --replace.")
    fail_if_damaged(damaged, f"What is damaged in {backup.name} was not restored. Try an earlier backup with --room.")


def fail_if_damaged(damaged: Mapping[str, str], advice: str) -> None:
    if damaged:
        print(*map(inert, [*damaged.values(), advice]), sep="\n", file=sys.stderr)
        raise typer.Exit(1)
