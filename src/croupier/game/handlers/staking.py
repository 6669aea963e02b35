"""Putting chips on the layout, and taking them off, while bets are open."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter

from croupier.game import commands as c
from croupier.game.books import PURSE, RACK, Account, Posting, changes, hand, on_layout, transfer
from croupier.game.draft import Draft
from croupier.game.events import Action, Seated, Staked
from croupier.game.handlers import racetrack
from croupier.game.handlers.checks import (
    check_funds,
    check_open,
    check_playing,
    check_takes_bets,
    held_marker,
    position_named,
    some_stakes,
)
from croupier.game.room import GameTable, Guest, RestingCall
from croupier.rules import limits, patterns
from croupier.rules.house import Chips
from croupier.rules.money import Cents, read_amount, short
from croupier.rules.notation import Item, read_slip, write_slip
from croupier.rules.refusal import Refusal


def bet(draft: Draft, command: c.PlaceBet) -> None:
    guest, table = _open_table(draft, command)
    chips = command.chips or ("colour" if guest.marker_at(table.id) and guest.balance(RACK) else "value")
    standing: dict[str, Cents] = {}
    for (zone, at, position, _), stake in guest.balances:
        if at == table.id and zone == "layout":
            standing[position] = standing.get(position, 0) + stake
    chip = _chip_value(guest, table, chips)
    items = read_slip(table.house, command.slip, guest.balance(hand(chips)), standing, chip)
    added = limits.place(table.house, items, standing, chip)
    stakes = {on_layout(table.id, position, chips): stake for position, stake in added.items()}
    _post(draft, guest, table, "bet", stakes, "; ".join(map(str, items)), racetrack.called(table.id, items))


def take_back(draft: Draft, command: c.TakeBack) -> None:
    guest, table = _open_table(draft, command)
    call = racetrack.resting_named(guest, table, command.position) if command.amount is None else None
    if call is None:
        _change(draft, guest, table, "take_back", _negated(_picked_up(guest, table, command.position, command.amount)))
        return
    taken: dict[Account, Cents] = {}
    for position, count in call.parts:
        taken |= _part_of(_stacks_on(guest, table, position), count * call.chip)
    _change(draft, guest, table, "take_back", _negated(taken), [call._replace(chip=-call.chip)])


def move(draft: Draft, command: c.Move) -> None:
    guest, table = _open_table(draft, command)
    stacks, target = _picked_up(guest, table, command.position, command.amount), position_named(table, command.to)
    if any(account.position == target for account in stacks):
        raise Refusal("already_there", position=target)
    placed = {account._replace(position=target): stake for account, stake in stacks.items()}
    _change(draft, guest, table, "move", _negated(stacks) | placed)


def undo(draft: Draft, command: c.Undo) -> None:
    guest, table = _open_table(draft, command)
    steps = [step for step in guest.steps if step.table == table.id]
    if not steps:
        raise Refusal("nothing_to_undo")
    made = {account: change for account, change in changes(steps[-1].postings) if account.zone == "layout"}
    _change(draft, guest, table, "undo", _negated(made))


def clear(draft: Draft, command: c.Clear) -> None:
    guest, table = _open_table(draft, command)
    _change(draft, guest, table, "clear", _negated(some_stakes(guest, table, "layout")))


def double(draft: Draft, command: c.Double) -> None:
    guest, table = _open_table(draft, command)
    _change(draft, guest, table, "double", some_stakes(guest, table, "layout"), guest.calls)


def rebet(draft: Draft, command: c.Rebet) -> None:
    guest, table = _open_table(draft, command)
    if table.id not in guest.last_bets:
        raise Refusal("nothing_to_rebet")
    _change(draft, guest, table, "rebet", _last_bets(guest, table.id), guest.last_calls)


def can_afford_rebet(guest: Guest, table: str) -> bool:
    bets = guest.last_bets[table]
    total = sum(map(itemgetter(1), bets))
    if not guest.marker_at(table):
        return total <= guest.balance(PURSE)
    colour = sum(stake for account, stake in bets if account.chips == "colour")
    return colour <= guest.balance(RACK) and total - colour <= guest.balance(PURSE)


def hand_back(draft: Draft, guest_id: str, table: GameTable, only: Chips | None = None) -> None:
    """Return a guest's stakes from the layout, without their asking."""
    guest = draft.room.guests[guest_id]
    stacks = guest.stacks(table.id, "layout")
    # Value chips that share a position go too, lest they be left below its minimum.
    positions = {account.position for account in stacks if only in (None, account.chips)}
    returned = {account: stake for account, stake in stacks.items() if account.position in positions}
    if returned or any(step.table == table.id for step in guest.steps):
        _post(draft, guest, table, "returned", _negated(returned), None)


def _open_table(draft: Draft, command: c.Staking) -> tuple[Guest, GameTable]:
    guest, table = draft.player(command), draft.table(command.table, command.round)
    check_open(table)
    check_playing(draft.room, table)
    check_takes_bets(table)
    return guest, table


def _change(
    draft: Draft,
    guest: Guest,
    table: GameTable,
    action: Action,
    change: Mapping[Account, Cents],
    calls: Sequence[RestingCall] = (),
) -> None:
    """Change stakes by the given amounts, if whole chips do it and the house takes what results."""
    for account, amount in change.items():
        item = Item("", patterns.single(table.house.layout[account.position]), abs(amount))
        limits.spread(item, _chip_value(guest, table, account.chips))
    limits.check_totals(table.house, _totals([*guest.stacks(table.id, "layout").items(), *change.items()]))
    placed = _totals(entry for entry in change.items() if entry[1] > 0)
    _post(draft, guest, table, action, change, write_slip(placed) or None, calls)


def _post(
    draft: Draft,
    guest: Guest,
    table: GameTable,
    action: Action,
    change: Mapping[Account, Cents],
    slip: str | None,
    calls: Sequence[RestingCall] = (),
) -> None:
    costs: dict[Account, Cents] = {}
    postings: list[Posting] = []
    for account, amount in change.items():
        source = hand(account.chips)
        costs[source] = costs.get(source, 0) + amount
        postings += transfer(guest.id, source, account, amount)
    for source in (PURSE, RACK):
        if costs.get(source, 0) > 0:
            check_funds(guest, source, costs[source])
    if guest.table is None and slip:
        draft.emit(Seated(guest=guest.id, table=table.id))
    # The clock, or a cashier's top-up, can cause stakes to be handed back. That is the dealer's doing.
    by = draft.sender.role if draft.sender.role in ("guest", "host") else "dealer"
    draft.emit(
        Staked(
            table=table.id, round=table.round, guest=guest.id, by=by, action=action, slip=slip, postings=tuple(postings)
        )
    )
    if calls or guest.calls:
        racetrack.rest(draft, guest.id, table.id, calls)


def _last_bets(guest: Guest, table: str) -> Counter[Account]:
    """They are in value chips if the guest has since given up the colour."""
    stakes: Counter[Account] = Counter()
    for account, stake in guest.last_bets[table]:
        stakes[account if guest.marker_at(table) else account._replace(chips="value")] += stake
    return stakes


def _chip_value(guest: Guest, table: GameTable, chips: Chips) -> Cents:
    return held_marker(guest, table).value if chips == "colour" else table.house.smallest_chip


def _stacks_on(guest: Guest, table: GameTable, typed: str) -> dict[Account, Cents]:
    position = position_named(table, typed)
    stacks = {
        account: stake for account, stake in guest.stacks(table.id, "layout").items() if account.position == position
    }
    if not stacks:
        raise Refusal("nothing_there", position=position)
    return stacks


def _picked_up(guest: Guest, table: GameTable, position: str, amount: str | None) -> dict[Account, Cents]:
    """The given amount of the guest's chips on a position, or else all of them."""
    stacks = _stacks_on(guest, table, position)
    total = sum(stacks.values())
    wanted = total if amount is None else read_amount(amount)
    if not 0 < wanted <= total:
        raise Refusal("not_that_much", amount=short(wanted), stake=short(total))
    return _part_of(stacks, wanted)


def _part_of(stacks: Mapping[Account, Cents], wanted: Cents) -> dict[Account, Cents]:
    """Value chips are taken before colour chips."""
    taken = {}
    for account in sorted(stacks, key=lambda account: account.chips == "colour"):
        taken[account] = min(stacks[account], wanted)
        wanted -= taken[account]
    return taken


def _totals(stacks: Iterable[tuple[Account, Cents]]) -> dict[str, Cents]:
    totals: dict[str, Cents] = {}
    for account, amount in stacks:
        totals[account.position] = totals.get(account.position, 0) + amount
    return {position: total for position, total in totals.items() if total}


def _negated(stacks: Mapping[Account, Cents]) -> dict[Account, Cents]:
    return {account: -amount for account, amount in stacks.items()}
