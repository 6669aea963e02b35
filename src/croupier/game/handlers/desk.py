"""The cash desk: money that moves between the bank and a purse without a bet."""

from croupier.game import commands as c
from croupier.game.books import BANK, CARRIED, PURSE, transfer
from croupier.game.draft import Draft
from croupier.game.events import Adjusted, AllToppedUp, AskedForChips, Counted, Declined, ExtraGiven, Redeemed, ToppedUp
from croupier.game.handlers.checks import check_funds, check_not_over, check_undrawn, signed_amount, some_amount
from croupier.game.names import LONGEST_REASON, checked_text
from croupier.game.room import Guest
from croupier.rules.money import Cents, read_amount, short, written
from croupier.rules.refusal import Refusal


def top_up(draft: Draft, command: c.TopUp | c.GrantChips) -> None:
    guest, amount = draft.guest(command.guest), _top_up_amount(draft, command.amount)
    draft.emit(ToppedUp(guest=guest.id, amount=amount, postings=transfer(guest.id, BANK, PURSE, amount)))


def top_up_all(draft: Draft, command: c.TopUpAll) -> None:
    amount = _top_up_amount(draft, command.amount)
    postings = tuple(each for guest in draft.room.attending for each in transfer(guest.id, BANK, PURSE, amount))
    draft.emit(AllToppedUp(amount=amount, postings=postings))


def _top_up_amount(draft: Draft, typed: str | None) -> Cents:
    check_not_over(draft.room)
    return some_amount(written(draft.room.settings.opening_purse) if typed is None else typed)


def give_extra(draft: Draft, command: c.GiveExtra) -> None:
    guest, amount, game = draft.guest(command.guest), signed_amount(command.amount), draft.room.game
    if game and not game.seed:
        # Once the standings are final, extra chips can be given again, for the next game.
        check_not_over(draft.room)
    if -amount > guest.extra:
        raise Refusal("not_that_much.extra", amount=short(-amount), extra=short(guest.extra))
    check_funds(guest, PURSE, -amount)
    draft.emit(ExtraGiven(guest=guest.id, amount=amount, postings=transfer(guest.id, BANK, PURSE, amount)))


def ask_for_chips(draft: Draft, command: c.AskForChips) -> None:
    guest = draft.player(command)
    check_not_over(draft.room)
    if guest.asked_at is None:
        draft.emit(AskedForChips(guest=guest.id))


def grant_chips(draft: Draft, command: c.GrantChips) -> None:
    _asking(draft, command)
    top_up(draft, command)


def decline_chips(draft: Draft, command: c.DeclineChips) -> None:
    draft.emit(Declined(guest=_asking(draft, command).id))


def _asking(draft: Draft, command: c.ByCashier) -> Guest:
    """The guest, who must be asking for chips. That way a request is answered once, however many desks see it."""
    guest = draft.guest(command.guest)
    if guest.asked_at is None:
        raise Refusal("not_asking", guest=guest.label)
    return guest


def count_chips(draft: Draft, key: str, typed: str) -> None:
    guest, amount = draft.guest(key), read_amount(typed)
    check_undrawn(draft.room)
    if any(account not in (BANK, PURSE) for account, _ in guest.balances):
        raise Refusal("chips_in_play", guest=guest.label)
    draft.emit(Counted(guest=guest.id, amount=amount, postings=transfer(guest.id, BANK, PURSE, amount - guest.worth)))


def adjust(draft: Draft, command: c.Adjust) -> None:
    guest, reason = draft.guest(command.guest), checked_text(command.reason, LONGEST_REASON)
    amount = signed_amount(command.amount)
    check_undrawn(draft.room)
    check_funds(guest, PURSE, -amount)
    draft.emit(Adjusted(guest=guest.id, amount=amount, reason=reason, postings=transfer(guest.id, BANK, PURSE, amount)))


def redeem(draft: Draft, command: c.Redeem) -> None:
    guest = draft.player(command)
    if not guest.lots:
        raise Refusal("nothing_to_redeem")
    if command.proof and not any(lot.with_proof for lot in guest.lots):
        raise Refusal("no_proof_here")
    redeem_lots(draft, guest, proof=command.proof)


def redeem_lots(draft: Draft, guest: Guest, *, proof: bool = False) -> None:
    if guest.lots:
        least = guest.balance(CARRIED)
        amount = sum(lot.with_proof or lot.pays for lot in guest.lots) if proof else least
        postings = transfer(guest.id, CARRIED, PURSE, least) + transfer(guest.id, BANK, PURSE, amount - least)
        draft.emit(Redeemed(guest=guest.id, amount=amount, proof=proof, postings=postings))
