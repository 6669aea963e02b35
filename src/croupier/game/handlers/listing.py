"""The guest list: a seat for each guest on it, and the card that claims that seat."""

from croupier.game import commands as c
from croupier.game.books import BANK, PURSE, transfer
from croupier.game.draft import Draft
from croupier.game.events import CardRenewed, GuestsListed, ListedGuest, TeamCarded
from croupier.game.handlers import desk, door, teams
from croupier.game.names import checked_text, unique_labels
from croupier.game.refusals import Forbidden
from croupier.rules.money import read_amount, written
from croupier.rules.refusal import Refusal


def list_guests(draft: Draft, command: c.ListGuests) -> None:
    if not command.guests and not command.changes:
        raise Refusal("list_empty")
    for change in command.changes or ():
        teams.set_team(draft, c.SetTeam(guest=change.guest, team=change.team))
        if more := read_amount(change.extra) - draft.guest(change.guest).extra:
            desk.give_extra(draft, c.GiveExtra(guest=change.guest, amount=written(more)))
    if command.guests:
        _add(draft, command.guests)


def _add(draft: Draft, entries: list[c.ListEntry]) -> None:
    """The guests sit at no table until they claim their seats, so that those who stay away crowd none."""
    door.check_space(draft.room, len(entries))
    names, their_teams, extras = [], [], []
    for row, entry in enumerate(entries, 1):
        try:
            names.append(checked_text(entry.name))
            their_teams.append(teams.found_or_made(draft, entry.team) if entry.team else None)
            extras.append(read_amount(entry.extra) if entry.extra else 0)
        except Refusal as refusal:
            raise Refusal("list_row", row=entry.row or row, problem=refusal.cause) from None
    room, purse = draft.room, draft.room.settings.opening_purse
    labels = unique_labels(names, (guest.label for guest in room.guests.values()))
    guests = tuple(
        ListedGuest(f"g{len(room.guests) + nth}", name, label, team, extra, teams.next_card(draft, nth))
        for nth, (name, label, team, extra) in enumerate(zip(names, labels, their_teams, extras, strict=True), 1)
    )
    postings = tuple(posting for each in guests for posting in transfer(each.guest, BANK, PURSE, purse + each.extra))
    draft.emit(GuestsListed(purse=purse, guests=guests, postings=postings))


def renew_card(draft: Draft, command: c.RenewCard) -> None:
    if command.team is not None and command.guest is None:
        draft.emit(TeamCarded(team=teams.team_named(draft.room, command.team), card=teams.next_card(draft)))
    elif command.guest is not None and command.team is None:
        if draft.guest(command.guest).link:
            raise Forbidden("card_used")
        draft.emit(CardRenewed(guest=command.guest, card=teams.next_card(draft)))
    else:
        raise Refusal("card_holder")
