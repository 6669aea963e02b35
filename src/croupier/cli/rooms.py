"""`croupier rooms`: the rooms of a database, and a new link for a host who lost theirs."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.options import DatabaseOption, JsonOption
from croupier.cli.output import print_json, print_table

if TYPE_CHECKING:
    from croupier.store.database import Database


def rooms(
    db: DatabaseOption = None,
    host_link: Annotated[
        str | None, typer.Option(metavar="ROOM", help="Give this room's host a new link, and end the old one.")
    ] = None,
    url: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The server's address, for that link.")
    ] = "http://127.0.0.1:8000",
    as_json: JsonOption = False,
) -> None:
    """List the rooms, or give a host a new link. This works while the server runs.

    \b
    Examples:
      croupier rooms
      croupier rooms --host-link k3mzq7w2xh5a
    """
    from croupier.store.database import Database

    with Database(db) as database:
        if host_link is None:
            _list(database, as_json)
        else:
            _reissue(database, host_link, url, as_json)


def _list(database: "Database", as_json: bool) -> None:
    from croupier.store.rooms import every_room

    found = [
        {
            "room": stored.room.id,
            "name": stored.room.settings.name,
            "guests": sum(not guest.removed for guest in stored.room.guests.values()),
            "houses": [table.house.name for table in stored.room.tables.values()],
            "ended": stored.room.settings.ended,
            "last_active": datetime.fromtimestamp(at // 1000, UTC).isoformat(),
        }
        for stored, at in every_room(database)
    ]
    if as_json:
        print_json({"rooms": found})
    elif not found:
        print(f"There are no rooms in {database.name}.")
    else:
        print_table(("Room", "Name", ">Guests", "Tables", "Last active"), map(_row, found))
        print("\nFor a new host link: croupier rooms --host-link ROOM")


def _row(room: dict[str, Any]) -> tuple[object, ...]:
    active = datetime.fromisoformat(room["last_active"]).astimezone().strftime("%Y-%m-%d %H:%M")
    return room["room"], room["name"], room["guests"], "ended" if room["ended"] else ", ".join(room["houses"]), active


def _reissue(database: "Database", room: str, url: str, as_json: bool) -> None:
    from croupier.game.draw import digest
    from croupier.server.tokens import link_fragment, new_secret
    from croupier.store.access import replace_host_token
    from croupier.store.rooms import end_of

    token = new_secret()
    with database.writing() as connection:
        end_of(connection, room, lock=True)
        replace_host_token(connection, room, digest(token))
    link = f"{url.rstrip('/')}/#{link_fragment(room, token)}"
    if as_json:
        print_json({"room": room, "token": token, "link": link})
    else:
        print(f"The old host link no longer works. The new one is:\n{link}")
