"""`croupier export`: a room's record."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from croupier.cli.options import DatabaseOption
from croupier.rules.refusal import Refusal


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
    from croupier.store.database import Database
    from croupier.store.log import entries
    from croupier.store.rooms import end_of

    with Database(db) as database:
        with database.reading() as connection:
            seq = end_of(connection, room).seq
        # Bytes, so that the record is the same in every locale.
        lines = (line.encode() for line in write_record(entries(database, room, seq)))
        try:
            sys.stdout.buffer.writelines(lines)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            # Python would try again, and complain, on leaving.
            with suppress(OSError):
                sys.stdout.close()
            raise Refusal(
                "output_failed", "The record cannot be written: {cause}.", cause=str(error.strerror)
            ) from None
