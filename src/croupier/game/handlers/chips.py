"""Colour chips: buying them, cashing them in, and carrying them off."""

from typing import get_args

from croupier.game import commands as c
from croupier.game.books import BANK, CARRIED, PURSE, RACK, transfer
from croupier.game.draft import Draft
from croupier.game.events import CarriedOff, CashedIn, ChipsBought
from croupier.game.handlers import paying, staking
from croupier.game.handlers.checks import check_funds, check_not_over, check_not_riding, held_marker
from croupier.game.room import SET_SIZE, GameTable, Guest, Lot, Marker, Room
from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind
from croupier.rules.money import Cents, read_amount, short
from croupier.rules.refusal import Refusal

MOST_LOTS = 20


def free_colours(room: Room, table: GameTable) -> list[c.ColourName]:
    if table.house.chips != "colour":
        return []
    taken = {marker.colour for guest in room.guests.values() if (marker := guest.marker_at(table.id))}
    return [colour for colour in get_args(c.ColourName)[: table.house.colour_sets] if colour not in taken]


def is_chip_value(house: HouseRules, value: Cents) -> bool:
    limit = house.limits[Kind.STRAIGHT]
    return limit.minimum <= value <= limit.maximum and not value % house.smallest_chip


def buy(draft: Draft, guest: Guest, table: GameTable, command: c.BuyChips) -> None:
    check_not_over(draft.room)
    marker = _marker(draft.room, guest, table, command)
    left = paying.left_in_set(guest, table)
    if not 0 < command.count <= left:
        raise Refusal("set_short", left=left, size=SET_SIZE)
    cost = command.count * marker.value
    check_funds(guest, PURSE, cost)
    draft.emit(
        ChipsBought(guest=guest.id, marker=marker, count=command.count, postings=transfer(guest.id, PURSE, RACK, cost))
    )


def cash_in(draft: Draft, command: c.CashIn) -> None:
    guest, table = draft.player(command), draft.table(command.table)
    held_marker(guest, table)
    check_not_riding(guest, table)
    give_up_colour(draft, guest.id, table)


def give_up_colour(draft: Draft, guest_id: str, table: GameTable, *, carry: bool = False) -> None:
    """Free a guest's colour at a table, if they hold one. What is in prison stays there, as value chips."""
    marker = draft.room.guests[guest_id].marker_at(table.id)
    if marker is None:
        return
    staking.hand_back(draft, guest_id, table, only="colour")
    if carry and draft.room.guests[guest_id].balance(RACK):
        _carry_off(draft, draft.room.guests[guest_id], table, marker)
    guest = draft.room.guests[guest_id]
    postings = transfer(guest.id, RACK, PURSE, guest.balance(RACK))
    for account, stake in guest.stacks(table.id).items():
        postings += transfer(guest.id, account, account._replace(chips="value"), stake)
    draft.emit(CashedIn(guest=guest.id, table=table.id, postings=postings))


def _carry_off(draft: Draft, guest: Guest, table: GameTable, marker: Marker) -> None:
    if len(guest.lots) >= MOST_LOTS:
        raise Refusal("too_many_lots")
    marked = guest.balance(RACK)
    count = marked // marker.value
    lot = Lot(marker.colour, count, count * table.house.minimum, marked if table.house.accepts_proof else None)
    postings = transfer(guest.id, RACK, CARRIED, lot.pays) + transfer(guest.id, RACK, BANK, marked - lot.pays)
    draft.emit(CarriedOff(guest=guest.id, table=table.id, lot=lot, postings=postings))


def _marker(room: Room, guest: Guest, table: GameTable, command: c.BuyChips) -> Marker:
    house, value = table.house, None if command.value is None else read_amount(command.value)
    if house.chips != "colour":
        raise Refusal("value_chips_only")
    if held := guest.marker_at(table.id):
        if command.colour not in (None, held.colour) or value not in (None, held.value):
            raise Refusal("one_colour")
        return held
    free = free_colours(room, table)
    if not free:
        raise Refusal("colours_gone")
    if command.colour not in (None, *free):
        raise Refusal("colour_taken")
    if value is not None and not is_chip_value(house, value):
        raise Refusal(
            "chip_value",
            minimum=short(house.minimum),
            maximum=short(house.limits[Kind.STRAIGHT].maximum),
            step=short(house.smallest_chip),
        )
    return Marker(table.id, command.colour or free[0], value or house.minimum)
