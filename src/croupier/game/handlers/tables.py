"""Opening, setting and closing tables."""

from collections.abc import Mapping

from croupier.game import commands as c
from croupier.game.draft import Draft
from croupier.game.events import MadeBoard, Seated, TableClosed, TableOpened, TableSet, WheelShared
from croupier.game.handlers import chips, contest, rounds, seats, staking
from croupier.game.names import checked_text, unique_label
from croupier.game.room import GameTable, Room
from croupier.rules.house import HouseRules
from croupier.rules.house_file import unknown_house
from croupier.rules.house_format import read_house, write_house
from croupier.rules.money import read_amount, written
from croupier.rules.refusal import Refusal

MOST_TABLES = 12
COUNTDOWNS: Mapping[c.Countdown, int] = {"betting": 25, "spinning": 6, "ready": 15, "choice": 20, "result": 4}
LONGEST_COUNTDOWN = 600
_BEFORE_THE_CLOSE: Mapping[c.Pace, tuple[c.Countdown, ...]] = {
    "on-demand": ("ready",),
    "timed": ("betting", "spinning"),
    "live": (),
}


def open_table(draft: Draft, command: c.OpenTable) -> None:
    house = draft.moment.houses.get(command.house)
    if command.rules is not None:
        house = read_house(checked_text(command.house), command.rules)
    if house is None:
        raise unknown_house(command.house, draft.moment.houses)
    old = None if command.replaces is None else draft.table(command.replaces)
    moving = [guest.id for guest in draft.room.guests.values() if old and guest.table == old.id]
    spins = contest.spins_left(draft.room, old) if old else None
    wheel = _wheel_to_share(draft, command, house, old)
    if old:
        shut(draft, old, replaced=True)
    # A layout that replaces the only table of its wheel has nothing left to share.
    oldest = next(iter(draft.layouts(wheel)), None) if wheel else None
    if len(draft.room.tables) >= MOST_TABLES:
        raise Refusal("too_many_tables", limit=MOST_TABLES)
    key = f"t{draft.room.tables_opened + 1}"
    name = house.title if command.name is None else checked_text(command.name)
    name = unique_label(name, (table.name for table in draft.room.tables.values()))
    model = oldest or old
    countdowns = model.countdowns if model else COUNTDOWNS
    draft.emit(TableOpened(table=key, name=name, house=house, pace=command.pace, countdowns=countdowns))
    if command.board:
        rounds.live_table(draft, key, None)
        draft.emit(MadeBoard(table=key))
    if oldest:
        draft.emit(WheelShared(table=key, wheel_of=oldest.id))
        rounds.fall_in_step(draft, key, oldest)
        spins = contest.spins_left(draft.room, oldest)
    else:
        rounds.open_round(draft, draft.table(key))
    contest.give_spins(draft, key, spins)
    for guest in () if command.board else moving:
        draft.emit(Seated(guest=guest, table=key))


def _wheel_to_share(draft: Draft, command: c.OpenTable, house: HouseRules, old: GameTable | None) -> GameTable | None:
    """A table on the wheel that a new layout is to join, if there is one."""
    if command.wheel_of is not None:
        table = draft.table(command.wheel_of)
        if table.house.wheel != house.wheel:
            raise Refusal("other_wheel", table=table.name, wheel=table.house.wheel.name)
        if table.pace != command.pace:
            raise Refusal("other_pace", table=table.name)
    elif old and (old.house.wheel, old.pace) == (house.wheel, command.pace):
        table = old
    else:
        return None
    if not all(each.open_for_bets for each in draft.layouts(table) if each is not old):
        raise Refusal("wheel_in_play", table=table.name)
    return table


def set_table(draft: Draft, command: c.SetTable) -> None:
    table = draft.table(command.table)
    if not all(1 <= seconds <= LONGEST_COUNTDOWN for seconds in command.countdowns.values()):
        raise Refusal("countdown_range", limit=LONGEST_COUNTDOWN)
    house = _with_limits(table.house, command)
    if house != table.house:
        _check_at_rest(table)
        for guest in draft.room.at(table.id):
            staking.hand_back(draft, guest.id, table)
            marker = guest.marker_at(table.id)
            if marker and not chips.is_chip_value(house, marker.value):
                chips.give_up_colour(draft, guest.id, table)
    others = (other.name for other in draft.room.tables.values() if other.id != table.id)
    name = table.name if command.name is None else unique_label(checked_text(command.name), others)
    draft.emit(TableSet(table=table.id, name=name, house=house, countdowns={**table.countdowns, **command.countdowns}))


def close_table(draft: Draft, command: c.CloseTable) -> None:
    table = draft.table(command.table)
    contest.keep_spins(draft, table)
    shut(draft, table)


def shut(draft: Draft, table: GameTable, *, replaced: bool = False) -> None:
    _check_at_rest(table)
    guests = tuple(guest.id for guest in draft.room.at(table.id))
    for guest in guests:
        seats.depart(draft, guest, table)
    draft.emit(TableClosed(table=table.id, guests=guests, replaced=replaced))


def countdowns_used(room: Room, table: GameTable) -> list[c.Countdown]:
    """The oldest layout's countdowns govern a shared wheel, so the other layouts use none of their own."""
    layouts = room.layouts(table)
    if table.id != layouts[0].id:
        return []
    offers_choice = any(each.house.zero == "choice" and not each.board for each in layouts)
    choice: list[c.Countdown] = ["choice"] if offers_choice else []
    return [*_BEFORE_THE_CLOSE[table.pace], *choice, "result"]


def _check_at_rest(table: GameTable) -> None:
    """Once bets are closed the number may be known, so not even the host can call the round off."""
    if table.phase == "closed":
        raise Refusal("table_in_play", table=table.name)


def _with_limits(house: HouseRules, command: c.SetTable) -> HouseRules:
    """The host's limits go through the same checks as those of a house file."""
    keys = write_house(house)
    for kind, ends in command.limits.items():
        keys["limits"][kind] = {**keys["limits"].get(kind, {}), **ends}
    if command.smallest_chip is not None:
        keys["smallest_chip"] = command.smallest_chip
        smallest = read_amount(command.smallest_chip) or 1
        keys["denominations"] = [written(chip) for chip in house.denominations if chip % smallest == 0]
    if command.round_maximum is not None:
        keys["round_maximum"] = command.round_maximum
        if not read_amount(command.round_maximum):
            del keys["round_maximum"]
    return read_house(house.name, keys)
