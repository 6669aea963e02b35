"""Correcting a wrong number at a live wheel. A correction only adds postings, so both entries stay in the log."""

from croupier.game import commands as c
from croupier.game.books import BANK, PURSE, RACK, Account, Posting, transfer
from croupier.game.draft import Draft
from croupier.game.events import Corrected, Recalled
from croupier.game.handlers import debts, paying, rounds, staking
from croupier.game.handlers.checks import check_undrawn
from croupier.game.room import GameTable, Guest, GuestRound
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket


def correct(draft: Draft, command: c.Correct) -> None:
    table = rounds.live_table(draft, command.table, None)
    check_undrawn(draft.room)
    # A layout that was added to the wheel since the wrong number has nothing to settle again.
    played = [each for each in draft.layouts(table) if each.result]
    wrong = _correctable(table, played, command.round)
    pocket = table.house.wheel.pocket(command.pocket)
    if pocket == wrong:
        raise Refusal("same_number", pocket=pocket)
    for each in draft.layouts(table):
        for key in draft.room.guests:
            staking.hand_back(draft, key, each)
        if each.phase == "spinning" and not each.result:
            draft.emit(Recalled(table=each.id, round=each.round))
    before = draft.room.guests
    for each in played:
        _settle_again(draft, each, pocket)
    # What a guest owes is known only now, since a loss at one layout may be a win at another.
    payouts = [(key, each, payout) for each in played if each.result for key, payout in each.result.payouts.items()]
    for key, each, payout in payouts:
        if payout.left:
            paying.surrender(draft, key, draft.table(each.id))
    for key in dict.fromkeys(key for key, _, _ in payouts):
        debts.charge(draft, before[key], played)


def _correctable(table: GameTable, played: list[GameTable], named: int | None) -> Pocket:
    """The wheel's last number, if it can still be corrected. `named` is a round as this table counts them."""
    if not played or played[0].result is None:
        raise Refusal("nothing_to_correct")
    if not played[0].correctable or named not in (None, table.result.round if table.result else table.round - 1):
        raise Refusal("too_late_to_correct")
    return played[0].result.pocket


def _settle_again(draft: Draft, table: GameTable, pocket: Pocket) -> None:
    wrong = table.result
    assert wrong is not None
    postings = tuple(
        posting for key, payout in wrong.payouts.items() for posting in _unwind(draft.room.guests[key], table, payout)
    )
    revision = wrong.revision + 1
    draft.emit(
        Corrected(
            table=table.id, round=wrong.round, revision=revision, wrong=wrong.pocket, pocket=pocket, postings=postings
        )
    )
    paying.settle(draft, table, wrong.round, revision, pocket)


def _unwind(guest: Guest, table: GameTable, payout: GuestRound) -> list[Posting]:
    """Put a guest's stakes back as they lay when the ball was thrown. The purse may be left owing."""
    postings: list[Posting] = []
    for account, amount in guest.stacks(table.id).items():
        postings += transfer(guest.id, account, BANK, amount)
    marker = guest.marker_at(table.id)
    for line in payout.lines:
        if line.source != "choice":
            account = Account(line.source, table.id, line.position, line.chips if marker else "value")
            postings += transfer(guest.id, BANK, account, line.stake)
    from_rack = min(guest.balance(RACK), payout.to_rack // marker.value * marker.value) if marker else 0
    postings += transfer(guest.id, RACK, BANK, from_rack)
    postings += transfer(guest.id, PURSE, BANK, payout.to_purse + payout.to_rack - from_rack)
    return postings
