"""`croupier rooms`: the rooms of a database, a new link for a host who lost theirs, and deleting a room."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.options import DatabaseOption, JsonOption
from croupier.cli.output import print_json, print_table
from croupier.rules.refusal import Refusal

if TYPE_CHECKING:
    from croupier.store.database import Database
    from croupier.store.log import Stored

USUAL_ADDRESS = "http://127.0.0.1:8000"


def rooms(
    db: DatabaseOption = None,
    host_link: Annotated[
        str | None, typer.Option(metavar="ROOM", help="Give this room's host a new link, and end the old one.")
    ] = None,
    url: Annotated[str, typer.Option(metavar="ADDRESS", help="The server's address, for that link.")] = USUAL_ADDRESS,
    delete: Annotated[
        list[str] | None, typer.Option(metavar="ROOM", help="Delete this room for good. May be repeated.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the rooms, give a host a new link, or delete a room. This works while the server runs.

    \b
    Examples:
      croupier rooms
      croupier rooms --host-link k3mzq7w2xh5a
      croupier rooms --delete k3mzq7w2xh5a
    """
    from croupier.store.database import Database

    if delete and host_link is not None:
        raise Refusal("conflicting_options", "Give either --host-link or --delete.")
    with Database(db) as database:
        if delete:
            _delete(database, sorted(set(delete)), as_json)
        elif host_link is not None:
            _reissue(database, host_link, url, as_json)
        else:
            _list(database, as_json)


def _list(database: "Database", as_json: bool) -> None:
    from croupier.store.rooms import every_room

    found = [
        {"room": room, "last_active": datetime.fromtimestamp(at // 1000, UTC).isoformat()} | _particulars(stored)
        for room, at, stored in every_room(database)
    ]
    if as_json:
        print_json({"rooms": found})
    elif not found:
        print(f"There are no rooms in {database.name}.")
    else:
        print_table(("Room", "Name", ">Guests", "Tables", "Last active"), map(_row, found))
        print("\nFor a new host link: croupier rooms --host-link ROOM")


def _particulars(stored: "Stored | Refusal") -> dict[str, Any]:
    if isinstance(stored, Refusal):
        return {"problem": str(stored)}
    room = stored.room
    return {
        "name": room.settings.name,
        "guests": sum(not guest.removed for guest in room.guests.values()),
        "houses": [table.house.name for table in room.tables.values()],
        "ended": room.settings.ended,
    }


def _row(room: dict[str, Any]) -> tuple[object, ...]:
    active = datetime.fromisoformat(room["last_active"]).astimezone().strftime("%Y-%m-%d %H:%M")
    if "problem" in room:
        return room["room"], "", "", room["problem"], active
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
        if url == USUAL_ADDRESS:
            print("If the server has another port or address, change the part before the #, or give it with --url.")


def _delete(database: "Database", doomed: list[str], as_json: bool) -> None:
    from croupier.store.rooms import delete_rooms

    with database.writing() as connection:
        delete_rooms(connection, doomed)
    if as_json:
        print_json({"deleted": doomed})
    else:
        print(f"Deleted {', '.join(doomed)}.")
