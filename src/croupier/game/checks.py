"""What several commands require. Each refuses, or gives what was required."""

from croupier.game.books import PURSE, Account, Zone
from croupier.game.room import Guest, Marker, Table
from croupier.rules.money import Cents, read_amount, short
from croupier.rules.naming import pattern_named
from croupier.rules.refusal import Quoting, Refusal
from croupier.text import quoted


def check_open(table: Table) -> None:
    if not table.open_for_bets:
        raise Refusal("no_more_bets", "No more bets: this round is closed.")


def check_funds(guest: Guest, account: Account, needed: Cents) -> None:
    held = guest.balance(account)
    if needed <= held:
        return
    if account == PURSE:
        raise Refusal(
            "purse_short", "That takes {needed}, and the purse holds {held}.", needed=short(needed), held=short(held)
        )
    raise Refusal(
        "rack_short",
        "That takes {needed} in colour chips, and the rack holds {held}.",
        needed=short(needed),
        held=short(held),
    )


def check_not_riding(guest: Guest, table: Table) -> None:
    if table.phase == "closed" and guest.stacks(table.id):
        raise Refusal("ball_running", "Stakes are riding on this spin. Wait for its result.")


def some_stakes(guest: Guest, table: Table, *zones: Zone) -> dict[Account, Cents]:
    if stacks := guest.stacks(table.id, *zones):
        return stacks
    raise no_stake()


def no_stake() -> Refusal:
    return Refusal("no_stake", "Place a bet first.")


def held_marker(guest: Guest, table: Table) -> Marker:
    if marker := guest.marker_at(table.id):
        return marker
    raise Refusal("no_colour", "No colour chips are held at this table.")


def position_named(table: Table, typed: str) -> str:
    with Quoting(typed):
        name = pattern_named(table.house.wheel, quoted(typed)).name
        if name not in table.house.layout:
            raise Refusal("not_one_position", "{bet} is a call bet; name one of its positions.", bet=name)
        return name


def some_amount(typed: str) -> Cents:
    if amount := read_amount(typed):
        return amount
    raise Refusal("zero_amount", "The amount must be more than nothing.")
