"""Bringing rooms back from a backup."""

import secrets
from collections.abc import Callable, Set
from typing import NamedTuple

from sqlalchemy import Connection

from croupier.game.commands import Restore
from croupier.game.decide import decide
from croupier.game.draft import Moment
from croupier.game.draw import digest
from croupier.game.room import HOST, Milliseconds
from croupier.game.vault import Vault
from croupier.rules.refusal import Refusal
from croupier.store.barring import LOCKED_DOOR, Entrance, entrance_to, keep_barred, set_host_token
from croupier.store.batch import Batch
from croupier.store.copying import copy_rooms, damaged_rooms, read_shared_tables, room_ids
from croupier.store.database import Database
from croupier.store.failures import StoreFailure
from croupier.store.log import read_room
from croupier.store.rooms import delete_rows, end_of, no_such_room


class Restoration(NamedTuple):
    """The rooms that were restored, those left as the database has them, and the problem with each damaged one."""

    restored: list[str]
    kept: list[str]
    damaged: dict[str, str]


def restore_rooms(
    backup: Database,
    database: Database,
    wanted: Set[str],
    now: Milliseconds,
    new_seed: Callable[[], str],
    *,
    replace: bool,
) -> Restoration:
    """Restore the `wanted` rooms, or all if none are named. The sound ones are restored in one transaction."""
    with database.reading() as connection:
        present = room_ids(connection)
    try:
        with backup.reading() as source:
            held = room_ids(source)
            if unknown := wanted - held:
                raise no_such_room(min(unknown))
            kept = set() if replace else (wanted or held) & present
            damaged = damaged_rooms(source, (wanted or held) - kept)
            sound = (wanted or held) - kept - damaged.keys()
            theirs = {room: entrance_to(source, room) for room in sound}
            read_shared_tables(source)
    except StoreFailure as failure:
        raise Refusal("backup_unreadable", path=backup.name, cause=failure.reported) from None
    with backup.reading() as source, database.writing() as target:
        present = room_ids(target)
        for room in sorted(sound & present):
            end_of(target, room, lock=True)
        if not replace:
            kept, sound = kept | (sound & present), sound - present
        ours = {room: entrance_to(target, room) for room in sound}
        delete_rows(target, sound)
        copy_rooms(source, target, sound)
        for room in sound:
            _take_up(target, room, ours[room], theirs[room], now, new_seed)
    return Restoration(sorted(sound), sorted(kept), damaged)


def _take_up(
    connection: Connection, room: str, ours: Entrance, theirs: Entrance, now: Milliseconds, new_seed: Callable[[], str]
) -> None:
    """Shut out all that either the database (`ours`) or the backup (`theirs`) has barred, and reseed open rounds."""
    barred = ours.barred | theirs.barred
    keep_barred(connection, room, barred - {LOCKED_DOOR})
    latest_first = sorted((ours, theirs), key=lambda entrance: entrance.active_at, reverse=True)
    hosts = [each.host for each in latest_first if each.host not in barred]
    set_host_token(connection, room, next(filter(None, [*hosts, ours.host]), None))
    invitations = [each.invitation for each in latest_first if each.invitation]
    # If every invitation that is known has been replaced, nobody gets in until the host shows this new one.
    usable = [each for each in invitations if digest(each) not in barred] or [secrets.token_urlsafe()]
    sealed = {digest(usable[0]): usable[0]} if invitations else {}
    command = Restore(
        revoked=tuple(sorted(link for token, link in theirs.links.items() if token in barred and link != HOST.id)),
        removed=tuple(guest for guest, known_as in theirs.guests.items() if known_as in barred),
        replaced_cards=barred,
        invitation=next(iter(sealed), None),
        locked=LOCKED_DOOR in barred,
    )
    stored = read_room(connection, room, end_of(connection, room))
    vault, batch = Vault({**stored.secrets, **sealed}, new_seed, new_seed), Batch({room: stored}, now)
    # A card that is made with this key cannot be printed, so the host is offered a new one.
    moment = Moment(now, vault, {}, awake_since=now, card_key=secrets.token_hex())
    draft = decide(stored.room, command, HOST, moment)
    if draft.entries:
        batch.append(stored, draft.entries, draft.rooms, vault)
        batch.write(connection)
