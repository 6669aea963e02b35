"""The room itself: opening it, who comes in and by what link, and the end of the evening."""

import hmac

from croupier.game import commands as c
from croupier.game import desk, seats, tables
from croupier.game import events as e
from croupier.game.books import BANK, PURSE, transfer
from croupier.game.checks import some_amount
from croupier.game.draft import Draft
from croupier.game.draw import digest
from croupier.game.names import checked_text, unique_label
from croupier.game.refusals import Forbidden, Unknown
from croupier.game.room import HOST, Link, Role
from croupier.rules.refusal import Refusal
from croupier.text import quoted

MOST_GUESTS = 500
MOST_STAFF_LINKS = 50


def open_room(draft: Draft, command: c.OpenRoom) -> None:
    draft.emit(e.RoomOpened(room=draft.room.id, opening_purse=draft.room.settings.opening_purse))
    draft.emit(e.LinkIssued(link=HOST))
    if command.invite:
        invite(draft, c.Invite())
    tables.open_table(draft, c.OpenTable(house=command.house, pace=command.pace))


def set_room(draft: Draft, command: c.SetRoom) -> None:
    old = draft.room.settings
    name = old.name if command.name is None else checked_text(command.name)
    purse = old.opening_purse if command.opening_purse is None else some_amount(command.opening_purse)
    locked = old.locked if command.locked is None else command.locked
    draft.emit(e.RoomSet(name=name, opening_purse=purse, locked=locked))


def invite(draft: Draft, _command: c.Invite) -> None:
    draft.emit(e.Invited(invitation=draft.moment.vault.seal_invite()))


def join(draft: Draft, command: c.Join) -> None:
    settings = draft.room.settings
    if settings.invitation and not hmac.compare_digest(digest(command.invite or ""), settings.invitation):
        raise Forbidden("wrong_invite", "This room takes its current invitation. Ask the host for it.")
    _check_unlocked(draft)
    _issue(draft, "guest", _admit(draft, command.name, None))


def seat_guest(draft: Draft, command: c.SeatGuest) -> None:
    if draft.sender.role != "host":
        _check_unlocked(draft)
    _admit(draft, command.name, command.table)


def remove_guest(draft: Draft, command: c.RemoveGuest) -> None:
    guest = draft.guest(command.guest)
    for table in draft.room.tables.values():
        if guest.is_at(table.id):
            seats.depart(draft, guest.id, table)
    desk.redeem_lots(draft, draft.guest(guest.id))
    if guest.link:
        draft.emit(e.LinkRevoked(link=guest.link))
    draft.emit(e.GuestRemoved(guest=guest.id))


def issue_link(draft: Draft, command: c.IssueLink) -> None:
    if (command.role == "guest") != (command.guest is not None):
        raise Refusal("link_guest", "A guest's link names its guest, and no other link names one.")
    if command.guest is None:
        if sum(link.is_staff for link in draft.room.links.values()) >= MOST_STAFF_LINKS:
            raise Refusal(
                "too_many_links", "A room can have {limit} such links. Revoke one first.", limit=MOST_STAFF_LINKS
            )
    elif old := draft.guest(command.guest).link:
        draft.emit(e.LinkRevoked(link=old))
    _issue(draft, command.role, command.guest)


def revoke_link(draft: Draft, command: c.RevokeLink) -> None:
    link = draft.room.links.get(command.link)
    if link is None or not link.is_staff:
        raise Unknown("unknown_link", 'No dealer or television has the link "{link}".', link=quoted(command.link))
    draft.emit(e.LinkRevoked(link=link.id))


def end_evening(draft: Draft, _command: c.EndEvening) -> None:
    for table in draft.room.tables.values():
        tables.shut(draft, table)
    for guest in draft.room.guests.values():
        desk.redeem_lots(draft, guest)
    draft.emit(e.EveningEnded())


def _check_unlocked(draft: Draft) -> None:
    if draft.room.settings.locked:
        raise Forbidden("door_locked", "The host has locked the door.")


def _admit(draft: Draft, typed: str, table: str | None) -> str:
    room, name = draft.room, checked_text(typed)
    if len(room.guests) >= MOST_GUESTS:
        raise Refusal("room_full", "A room admits at most {limit} guests.", limit=MOST_GUESTS)
    seat = next(iter(room.tables), None) if table is None else draft.table(table).id
    key, purse = f"g{len(room.guests) + 1}", room.settings.opening_purse
    draft.emit(
        e.GuestJoined(guest=key, name=name, label=unique_label(name, (each.label for each in room.guests.values())))
    )
    draft.emit(e.ToppedUp(guest=key, amount=purse, opening=True, postings=transfer(key, BANK, PURSE, purse)))
    if seat:
        draft.emit(e.Seated(guest=key, table=seat))
    return key


def _issue(draft: Draft, role: Role, guest: str | None) -> None:
    draft.emit(e.LinkIssued(link=Link(f"l{draft.room.links_issued}", role, guest)))
