"""The cash desk: money that moves between the bank and a purse without a bet."""

from croupier.game import commands as c
from croupier.game.books import BANK, CARRIED, PURSE, transfer
from croupier.game.checks import check_funds, some_amount
from croupier.game.draft import Draft
from croupier.game.events import Adjusted, Redeemed, ToppedUp
from croupier.game.names import LONGEST_REASON, checked_text
from croupier.game.room import Guest
from croupier.rules.money import written
from croupier.rules.refusal import Refusal


def top_up(draft: Draft, command: c.TopUp) -> None:
    guest = draft.guest(command.guest)
    amount = some_amount(written(draft.room.settings.opening_purse) if command.amount is None else command.amount)
    draft.emit(ToppedUp(guest=guest.id, amount=amount, postings=transfer(guest.id, BANK, PURSE, amount)))


def adjust(draft: Draft, command: c.Adjust) -> None:
    guest, reason = draft.guest(command.guest), checked_text(command.reason, LONGEST_REASON)
    typed = command.amount.strip()
    amount = -some_amount(typed[1:]) if typed.startswith(("-", "\u2212")) else some_amount(typed.removeprefix("+"))
    check_funds(guest, PURSE, -amount)
    draft.emit(Adjusted(guest=guest.id, amount=amount, reason=reason, postings=transfer(guest.id, BANK, PURSE, amount)))


def redeem(draft: Draft, command: c.Redeem) -> None:
    guest = draft.player(command)
    if not guest.lots:
        raise Refusal("nothing_to_redeem", "No colour chips were carried off.")
    if command.proof and not any(lot.with_proof for lot in guest.lots):
        raise Refusal(
            "no_proof_here", "The house that sold these chips redeems them at its minimum, whatever the proof."
        )
    redeem_lots(draft, guest, proof=command.proof)


def redeem_lots(draft: Draft, guest: Guest, *, proof: bool = False) -> None:
    if guest.lots:
        least = guest.balance(CARRIED)
        amount = sum(lot.with_proof or lot.pays for lot in guest.lots) if proof else least
        postings = transfer(guest.id, CARRIED, PURSE, least) + transfer(guest.id, BANK, PURSE, amount - least)
        draft.emit(Redeemed(guest=guest.id, amount=amount, proof=proof, postings=postings))
