"""Where money can lie, and how it moves.

Every guest has accounts of their own, one of them with the bank, and a posting moves money between two of those.
So each guest's accounts sum to zero, and with them the room's.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from croupier.rules.house import Chips
from croupier.rules.money import Cents

# `choice` holds an even-chance stake between a zero and its owner's answer. `debt` is below zero while a guest owes.
Zone: TypeAlias = Literal["bank", "purse", "rack", "carried", "debt", "layout", "prison", "choice"]
IN_PLAY: tuple[Zone, ...] = ("layout", "prison", "choice")


class Account(NamedTuple):
    """One place where a guest's money can lie. Only stakes have a `table` and a `position`."""

    zone: Zone
    table: str = ""
    position: str = ""
    chips: Chips = "value"


BANK = Account("bank")
PURSE = Account("purse")
RACK = Account("rack", chips="colour")
CARRIED = Account("carried")
DEBT = Account("debt")


class Posting(NamedTuple):
    """A move of money between two accounts of one guest. The amount is always above zero."""

    guest: str
    source: Account
    target: Account
    amount: Cents


Balances: TypeAlias = tuple[tuple[Account, Cents], ...]
_amount = itemgetter(1)


# Guests share these, which keeps a busy room small enough for the processor's cache.
@lru_cache(4096)
def on_layout(table: str, position: str, chips: Chips) -> Account:
    return Account("layout", table, position, chips)


def transfer(guest: str, source: Account, target: Account, amount: Cents) -> tuple[Posting, ...]:
    """The posting that moves an amount: the other way if it is negative, and none if there is nothing to move."""
    if not amount or source == target:
        return ()
    return (Posting(guest, source, target, amount) if amount > 0 else Posting(guest, target, source, -amount),)


def posted(balances: Balances, postings: Iterable[Posting]) -> Balances:
    totals = dict(balances)
    for _, source, target, amount in postings:
        totals[source] = totals.get(source, 0) - amount
        totals[target] = totals.get(target, 0) + amount
    return tuple(filter(_amount, totals.items()))


def changes(postings: Iterable[Posting]) -> Iterator[tuple[Account, Cents]]:
    for posting in postings:
        yield posting.source, -posting.amount
        yield posting.target, posting.amount


def hand(chips: Chips) -> Account:
    """Where a guest keeps chips of one kind while they are not in play."""
    return RACK if chips == "colour" else PURSE


def from_bank(postings: Iterable[Posting]) -> Cents:
    """How much richer the postings leave their guests."""
    return -sum(change for account, change in changes(postings) if account == BANK)
