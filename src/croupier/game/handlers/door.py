"""The room itself: opening it, who comes in and by what link, and the end of the evening."""

import hmac

from croupier.catalogue import languages
from croupier.game import cards
from croupier.game import commands as c
from croupier.game import events as e
from croupier.game.books import BANK, PURSE, transfer
from croupier.game.draft import Draft
from croupier.game.draw import digest
from croupier.game.handlers import debts, desk, face, podium, seats, tables
from croupier.game.names import checked_text, unique_label
from croupier.game.refusals import Forbidden, Unknown, evening_ended
from croupier.game.room import HOST, Guest, Link, Role, Room
from croupier.rules.money import Cents, read_amount
from croupier.rules.refusal import Refusal
from croupier.text import quoted

MOST_GUESTS = 1_000
# Those who were removed free their places, but stay in the room's books.
MOST_EVER_SEATED = 5_000
MOST_STAFF_LINKS = 50


def open_room(draft: Draft, command: c.OpenRoom) -> None:
    draft.emit(e.RoomOpened(room=draft.room.id, opening_purse=draft.room.settings.opening_purse))
    draft.emit(e.LinkIssued(link=HOST))
    if command.invite:
        invite(draft, c.Invite())
    tables.open_table(draft, c.OpenTable(house=command.house, pace=command.pace, board=command.board))


def set_room(draft: Draft, command: c.SetRoom) -> None:
    old = draft.room.settings
    name = old.name if command.name is None else checked_text(command.name)
    purse = old.opening_purse if command.opening_purse is None else read_amount(command.opening_purse)
    locked = old.locked if command.locked is None else command.locked
    draft.emit(e.RoomSet(name=name, opening_purse=purse, locked=locked))
    if purse != old.opening_purse and not draft.room.game:
        _reopen_purses(draft, purse)
    if command.address is not None:
        draft.emit(e.AddressSet(address=checked_text(command.address)))
    if command.lines is not None:
        face.set_lines(draft, command.lines)
    if command.practice is not None:
        draft.emit(e.PracticeSet(practice=command.practice and not draft.room.game))
    if command.systems is not None:
        draft.emit(e.SystemsSet(allowed=command.systems))
    if command.language is not None:
        if command.language not in languages():
            raise Refusal("unknown_language", language=quoted(command.language), languages=languages())
        draft.emit(e.LanguageSet(language=command.language))


def _reopen_purses(draft: Draft, purse: Cents) -> None:
    """Listed guests who are still to come start with the new opening purse, as everybody who walks in does."""
    for guest in draft.room.attending:
        opened_with = guest.given - guest.extra - guest.topped_up
        amount = max(purse - opened_with, -guest.balance(PURSE))
        if guest.is_awaited and amount:
            postings = transfer(guest.id, BANK, PURSE, amount)
            draft.emit(e.ToppedUp(guest=guest.id, amount=amount, opening=True, postings=postings))


def invite(draft: Draft, _command: c.Invite) -> None:
    draft.emit(e.Invited(invitation=draft.moment.vault.seal_invite()))


def join(draft: Draft, command: c.Join) -> None:
    holder = check_door(draft.room, command.invite, command.card)
    if isinstance(holder, Guest):
        key = holder.id
        if holder.table is None:
            _show_to_table(draft, key, None)
    else:
        key = _add_guest(draft, command.name, None)
        if holder:
            draft.emit(e.TeamSet(guest=key, team=holder))
    _issue(draft, "guest", key)


def check_door(room: Room, invitation: str | None, card: str | None = None) -> Guest | str | None:
    """Refuse somebody who would not get in under any name. Gives the guest or the team whose card they show.

    A card takes the place of the invitation. A listed guest has a seat already, so their card opens a locked door too.
    """
    settings = room.settings
    if settings.ended:
        raise evening_ended()
    holder = None if card is None else cards.holder(room, card)
    if isinstance(holder, Guest):
        if holder.link:
            raise Forbidden("card_used")
        return holder
    if not holder and settings.invitation and not hmac.compare_digest(digest(invitation or ""), settings.invitation):
        raise Forbidden("wrong_invite")
    _check_unlocked(room)
    check_space(room)
    return holder


def seat_guest(draft: Draft, command: c.SeatGuest) -> None:
    _enrol(draft, command.name, command.table)


def count_chips(draft: Draft, command: c.CountChips) -> None:
    desk.count_chips(draft, command.guest or _enrol(draft, command.name, None), command.amount)


def _enrol(draft: Draft, name: str, table: str | None) -> str:
    if draft.sender.role != "host":
        _check_unlocked(draft.room)
    key = _add_guest(draft, name, table)
    draft.emit(e.Enrolled(guest=key))
    return key


def rename(draft: Draft, command: c.Rename) -> None:
    guest, name = draft.guest(command.guest), checked_text(command.name)
    label = unique_label(name, (other.label for other in draft.room.guests.values() if other is not guest))
    if label != guest.label:
        draft.emit(e.Renamed(guest=guest.id, name=name, label=label))


def remove_guest(draft: Draft, command: c.RemoveGuest) -> None:
    guest = draft.guest(command.guest)
    for table in draft.room.tables.values():
        if guest.is_at(table.id):
            seats.depart(draft, guest.id, table)
    desk.redeem_lots(draft, draft.guest(guest.id))
    if guest.link:
        draft.emit(e.LinkRevoked(link=guest.link))
    draft.emit(e.GuestRemoved(guest=guest.id, recorded=True))


def issue_link(draft: Draft, command: c.IssueLink) -> None:
    if (command.role == "guest") != (command.guest is not None):
        raise Refusal("link_guest")
    if command.guest is None:
        if sum(link.is_staff for link in draft.room.links.values()) >= MOST_STAFF_LINKS:
            raise Refusal("too_many_links", limit=MOST_STAFF_LINKS)
    elif old := draft.guest(command.guest).link:
        draft.emit(e.LinkRevoked(link=old))
    _issue(draft, command.role, command.guest)


def revoke_link(draft: Draft, command: c.RevokeLink) -> None:
    link = draft.room.links.get(command.link)
    if link is None or not link.is_staff:
        raise Unknown("unknown_link", link=quoted(command.link))
    draft.emit(e.LinkRevoked(link=link.id))


def end_evening(draft: Draft, _command: c.EndEvening) -> None:
    for table in draft.room.tables.values():
        tables.shut(draft, table)
    debts.collect(draft)
    for guest in draft.room.guests.values():
        desk.redeem_lots(draft, guest)
    podium.conclude(draft)
    draft.emit(e.EveningEnded())


def check_space(room: Room, newcomers: int = 1) -> None:
    for count, limit in ((len(room.attending), MOST_GUESTS), (len(room.guests), MOST_EVER_SEATED)):
        if count + newcomers > limit:
            raise Refusal("room_full", limit=limit)


def _check_unlocked(room: Room) -> None:
    if room.settings.locked:
        raise Forbidden("door_locked")


def _add_guest(draft: Draft, typed: str, table: str | None) -> str:
    room, name = draft.room, checked_text(typed)
    check_space(room)
    key, purse = f"g{len(room.guests) + 1}", room.settings.opening_purse
    draft.emit(
        e.GuestJoined(guest=key, name=name, label=unique_label(name, (each.label for each in room.guests.values())))
    )
    draft.emit(e.ToppedUp(guest=key, amount=purse, opening=True, postings=transfer(key, BANK, PURSE, purse)))
    _show_to_table(draft, key, table)
    return key


def _show_to_table(draft: Draft, guest: str, table: str | None) -> None:
    """Seat a guest at the table that is named, or else at the first that takes bets."""
    offered = draft.room.tables.values() if table is None else [draft.table(table)]
    if seat := next((each.id for each in offered if not each.board), None):
        draft.emit(e.Seated(guest=guest, table=seat))


def _issue(draft: Draft, role: Role, guest: str | None) -> None:
    draft.emit(e.LinkIssued(link=Link(f"l{draft.room.links_issued}", role, guest)))
