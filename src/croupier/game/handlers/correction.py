"""Correcting a wrong number at a live table: only ever more postings, so that both entries stay in the log."""

from croupier.game import commands as c
from croupier.game.books import BANK, PURSE, RACK, Account, Posting, transfer
from croupier.game.draft import Draft
from croupier.game.events import Corrected
from croupier.game.handlers import debts, paying, rounds, staking
from croupier.game.handlers.checks import check_undrawn
from croupier.game.room import GameTable, Guest, GuestRound, RoundResult
from croupier.rules.refusal import Refusal


def correct(draft: Draft, command: c.Correct) -> None:
    table = rounds.live_table(draft, command.table, None)
    check_undrawn(draft.room)
    wrong = _correctable(table, command.round)
    pocket = table.house.wheel.pocket(command.pocket)
    if pocket == wrong.pocket:
        raise Refusal("same_number", pocket=pocket)
    for key in draft.room.guests:
        staking.hand_back(draft, key, table)
    before = draft.room.guests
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
    table = draft.table(table.id)
    for key, payout in wrong.payouts.items():
        if payout.left:
            paying.surrender(draft, key, table)
        debts.charge(draft, before[key], table)


def _correctable(table: GameTable, named: int | None) -> RoundResult:
    if table.result is None:
        raise Refusal("nothing_to_correct")
    if not table.correctable or named not in (None, table.result.round):
        raise Refusal("too_late_to_correct")
    return table.result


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
