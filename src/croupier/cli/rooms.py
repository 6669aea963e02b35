"""`croupier rooms`: the rooms of a database, a new link for a host who lost theirs, and deleting a room."""

import time
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.options import DatabaseOption, JsonOption
from croupier.cli.output import print_json
from croupier.rules.refusal import Refusal
from croupier.terminal import table_text
from croupier.text import counted

if TYPE_CHECKING:
    from croupier.store.database import Database
    from croupier.store.rooms import Listed

USUAL_ADDRESS = "http://127.0.0.1:8000"
_CHECKED = 100


def rooms(
    db: DatabaseOption = None,
    host_link: Annotated[
        str | None, typer.Option(metavar="ROOM", help="Give this room's host a new link, and end the old one.")
    ] = None,
    url: Annotated[str, typer.Option(metavar="ADDRESS", help="The server's address, for that link.")] = USUAL_ADDRESS,
    delete: Annotated[
        list[str] | None, typer.Option(metavar="ROOM", help="Delete this room for good. May be repeated.")
    ] = None,
    prune: Annotated[
        int | None, typer.Option(metavar="DAYS", min=1, max=36500, help="Delete for good every room idle for so long.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help=f"See that every room can be read, and not only the latest {_CHECKED}.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """List the rooms, give a host a new link, or delete rooms. This works while the server runs.

    \b
    Examples:
      croupier rooms
      croupier rooms --host-link k3mzq7w2xh5a
      croupier rooms --delete k3mzq7w2xh5a
      croupier rooms --prune 365
    """
    from croupier.store.backup import opened_to_read
    from croupier.store.database import Database

    changes = [each for each in (delete or None, host_link, prune) if each is not None]
    if len(changes) > 1:
        raise Refusal("conflicting_options")
    with Database(db) if changes else opened_to_read(db) as database:
        if delete:
            _delete(database, sorted(set(delete)), as_json)
        elif prune:
            _prune(database, prune, as_json)
        elif host_link is not None:
            _reissue(database, host_link, url, as_json)
        else:
            _list(database, check, as_json)


def _list(database: "Database", check: bool, as_json: bool) -> None:
    from croupier.store.rooms import every_room

    with database.still() as connection:
        found = list(every_room(connection, None if check else _CHECKED))
    if as_json:
        print_json({"rooms": list(map(_as_json, found))})
    elif not found:
        print(f"There are no rooms in {database.name}.")
    else:
        print(table_text(("Room", "Name", ">Guests", "Tables", "Last active"), map(_row, found)))
        print("\nFor a new host link: croupier rooms --host-link ROOM")


def _as_json(room: "Listed") -> dict[str, Any]:
    known = {"room": room.id, "last_active": datetime.fromtimestamp(room.active_at // 1000, UTC).isoformat()}
    if room.problem:
        return known | {"problem": room.problem}
    return {**known, "name": room.name, "guests": room.guests, "houses": room.houses, "ended": room.ended}


def _row(room: "Listed") -> tuple[object, ...]:
    active = time.strftime("%Y-%m-%d %H:%M", time.localtime(room.active_at // 1000))
    if room.problem:
        return room.id, "", "", room.problem, active
    return room.id, room.name, room.guests, "ended" if room.ended else ", ".join(room.houses), active


def _reissue(database: "Database", room: str, url: str, as_json: bool) -> None:
    from croupier.game.draw import digest
    from croupier.server.tokens import link_fragment, new_secret
    from croupier.store.barring import replace_host_token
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


def _prune(database: "Database", days: int, as_json: bool) -> None:
    from croupier.store.rooms import DAY, delete_idle

    def some() -> list[str]:
        with database.writing() as connection:
            return delete_idle(connection, since)

    since = time.time_ns() // 1_000_000 - days * DAY
    deleted = [room for rooms in iter(some, []) for room in rooms]
    if as_json:
        print_json({"deleted": deleted})
    else:
        print(f"Deleted {counted(len(deleted), 'room')}, idle for over {counted(days, 'day')}.")
