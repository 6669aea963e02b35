"""What a guest owes after a correction: taking it from wherever it can still be had, and making good the rest."""

from croupier.game.books import BANK, DEBT, IN_PLAY, PURSE, RACK, transfer
from croupier.game.draft import Draft
from croupier.game.events import Collected, Forgiven, Owed
from croupier.game.handlers import desk, staking
from croupier.game.room import GameTable, Guest


def charge(draft: Draft, before: Guest, tables: list[GameTable]) -> None:
    """After the last round of these tables has been paid again, note what a guest who stood as `before` now owes."""
    corrected = {(table.id, table.result.round) for table in tables if table.result}
    guest, shortfall = draft.room.guests[before.id], before.shortfall
    gain = guest.worth - before.worth
    if gain > 0 and shortfall and shortfall.rounds.items() & corrected:
        # The bank made good money which, as it turns out, the guest had not lost.
        amount = min(gain, shortfall.amount)
        draft.emit(Forgiven(guest=guest.id, amount=-amount, postings=transfer(guest.id, DEBT, BANK, amount)))
    if (owed := -guest.balance(PURSE)) > 0:
        draft.emit(Owed(guest=guest.id, amount=owed, postings=transfer(guest.id, DEBT, PURSE, owed)))


def collect(draft: Draft) -> None:
    """Take what can be had now. A debt waits for whatever rides on a closed round or lies in prison."""
    for key in draft.room.debtors:
        _from_hand(draft, key)
        guest = draft.room.guests[key]
        if guest.owes and guest.lots:
            # The house knows what it sold, so no proof is needed.
            desk.redeem_lots(draft, guest, proof=any(lot.with_proof for lot in guest.lots))
            _from_hand(draft, key)
        for table in draft.room.tables.values():
            if draft.room.guests[key].owes and table.open_for_bets:
                staking.hand_back(draft, key, table)
                _from_hand(draft, key)
        guest = draft.room.guests[key]
        if guest.owes and not any(account.zone in IN_PLAY for account, _ in guest.balances):
            draft.emit(Forgiven(guest=key, amount=guest.owes, postings=transfer(key, BANK, DEBT, guest.owes)))


def _from_hand(draft: Draft, key: str) -> None:
    """Collect a debt from the purse, and then in whole colour chips, with the change going to the purse."""
    guest = draft.room.guests[key]
    short = max(guest.owes - guest.balance(PURSE), 0)
    changed = min(guest.balance(RACK), short + -short % guest.marker.value) if guest.marker else 0
    if amount := min(guest.owes, guest.balance(PURSE) + changed):
        postings = transfer(key, RACK, PURSE, changed) + transfer(key, PURSE, DEBT, amount)
        draft.emit(Collected(guest=key, amount=amount, postings=postings))
