"""`croupier export`: a room's record."""

import sys
from typing import Annotated

import typer

from croupier.cli.options import DatabaseOption


def export(
    room: Annotated[str, typer.Argument(metavar="ROOM", help="A room's id, as `croupier rooms` lists it.")],
    db: DatabaseOption = None,
) -> None:
    """Write a room's record to standard output, for `croupier verify`.

    \b
    Example:
      croupier export k3mzq7w2xh5a > evening.jsonl
    """
    from croupier.record.writing import write_record
    from croupier.store.backup import opened_to_read
    from croupier.store.rooms import end_of

    with opened_to_read(db) as database:
        with database.reading() as connection:
            seq = end_of(connection, room).seq
        # Bytes, so that the record is the same in every locale.
        sys.stdout.buffer.writelines(line.encode() for line in write_record(database.entries(room, seq)))
