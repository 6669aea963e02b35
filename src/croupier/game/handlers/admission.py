"""Giving guests a fresh start: all of them when a game starts or ends, or one who is admitted while it runs."""

from croupier.game import commands as c
from croupier.game.books import BANK, PURSE, transfer
from croupier.game.draft import Draft
from croupier.game.events import Admitted
from croupier.game.handlers import chips, debts, desk, paying, staking
from croupier.game.handlers.checks import check_not_riding, running_game
from croupier.rules.refusal import Refusal


def admit(draft: Draft, command: c.Admit) -> None:
    guest = draft.guest(command.guest)
    running_game(draft.room)
    if guest.admission == "admitted":
        # Otherwise this would wipe out a guest's losses.
        raise Refusal("not_waiting", guest=guest.label)
    for table in draft.room.tables.values():
        check_not_riding(guest, table)
    gather_chips(draft, [guest.id])
    guest, purse = draft.guest(guest.id), draft.room.settings.opening_purse
    postings = transfer(guest.id, BANK, PURSE, purse + guest.extra - guest.worth)
    draft.emit(Admitted(guest=guest.id, purse=purse, extra=guest.extra, postings=postings))


def gather_chips(draft: Draft, guests: list[str]) -> None:
    """Bring all that these guests have into their purses, and settle their debts."""
    for table in draft.room.tables.values():
        for key in guests:
            if draft.room.guests[key].is_at(table.id):
                staking.hand_back(draft, key, table)
                paying.surrender(draft, key, table)
                chips.give_up_colour(draft, key, table)
    debts.collect(draft)
    for key in guests:
        desk.redeem_lots(draft, draft.room.guests[key])
