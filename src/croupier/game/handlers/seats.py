"""Coming to a table, keeping company there, and leaving it."""

from croupier.game import commands as c
from croupier.game.draft import Draft
from croupier.game.events import Left, Reacted, Seated
from croupier.game.handlers import chips, paying, staking
from croupier.game.handlers.checks import check_not_riding, check_takes_bets
from croupier.game.room import GameTable
from croupier.rules.refusal import Refusal

SMALL_TABLE = 8
REACTION_SECONDS = 5


def sit(draft: Draft, command: c.Sit | c.BuyChips) -> None:
    guest, table = draft.player(command), draft.table(command.table)
    check_takes_bets(table)
    if guest.table != table.id:
        if guest.table:
            depart(draft, guest.id, draft.table(guest.table))
        draft.emit(Seated(guest=guest.id, table=table.id))


def buy_chips(draft: Draft, command: c.BuyChips) -> None:
    """Colour chips are good at one table only, so buying them means sitting there."""
    sit(draft, command)
    chips.buy(draft, draft.player(command), draft.table(command.table), command)


def leave(draft: Draft, command: c.Leave) -> None:
    guest, table = draft.player(command), draft.table(command.table)
    if not guest.is_at(table.id):
        raise Refusal("not_at_table", guest=guest.label)
    depart(draft, guest.id, table, carry=command.carry)


def react(draft: Draft, command: c.React) -> None:
    guest = draft.player(command)
    if not 1 < sum(other.table == guest.table for other in draft.room.guests.values() if other.table) <= SMALL_TABLE:
        raise Refusal("no_company", limit=SMALL_TABLE)
    if guest.reacted and 0 <= draft.moment.now - guest.reacted[1] < REACTION_SECONDS * 1000:
        raise Refusal("too_many_reactions", limit=REACTION_SECONDS)
    draft.emit(Reacted(guest=guest.id, reaction=command.reaction))


def depart(draft: Draft, guest_id: str, table: GameTable, *, carry: bool = False) -> None:
    check_not_riding(draft.room.guests[guest_id], table)
    staking.hand_back(draft, guest_id, table)
    paying.surrender(draft, guest_id, table)
    chips.give_up_colour(draft, guest_id, table, carry=carry)
    draft.emit(Left(guest=guest_id, table=table.id))
