"""What a house takes: whole chips, within its limits. Every way of staking goes through here."""

from collections.abc import Iterable, Mapping
from typing import NoReturn

from croupier.rules.house import HouseRules
from croupier.rules.money import Cents, short
from croupier.rules.notation import Item
from croupier.rules.refusal import IllegalBet, Quoting

_IN_THE_RACK = 6
_USUAL_CHIPS = (5, 25, *(100 * value for value in (1, 5, 10, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000)))


def place(
    house: HouseRules, items: Iterable[Item], standing: Mapping[str, Cents] | None = None, chip: Cents | None = None
) -> dict[str, Cents]:
    """What the items add to each position, if the house takes them on top of the player's `standing` stakes.

    `chip` is the value of the chips used, where that is not the house's smallest.
    """
    chip = chip or house.smallest_chip
    added: dict[str, Cents] = {}
    totals = dict(standing or {})
    last_item: dict[str, tuple[Item, Mapping[str, Cents]]] = {}
    for item in items:
        before = dict(totals)
        try:
            for position, stake in spread(item, chip).items():
                added[position] = added.get(position, 0) + stake
                totals[position] = totals.get(position, 0) + stake
                last_item[position] = item, before
                _check_maximum(house, position, totals[position])
            _check_round(house, totals)
        except IllegalBet as refusal:
            _refuse(refusal, house, item, before, chip)
    # Minimums come last, since several items may make one up between them.
    for position, (item, earlier) in last_item.items():
        try:
            _check_minimum(house, position, totals[position])
        except IllegalBet as refusal:
            _refuse(refusal, house, item, earlier, chip)
    return added


def check_totals(house: HouseRules, totals: Mapping[str, Cents]) -> None:
    """Refuse a player's totals on the layout unless each is within its limits."""
    for position, total in totals.items():
        _check_maximum(house, position, total)
        _check_minimum(house, position, total)
    _check_round(house, totals)


def check_purse(needed: Cents, held: Cents) -> None:
    if needed > held:
        raise IllegalBet("purse_short", needed=short(needed), held=short(held))


def times_taken(house: HouseRules, added: Mapping[str, Cents], standing: Mapping[str, Cents]) -> range:
    """How many times over the house would take these stakes, on top of what stands."""
    fewest, most = [1], []
    for position, stake in added.items():
        limit, there = house.limits[house.layout[position].kind], standing.get(position, 0)
        fewest.append(-((there - limit.minimum) // stake))
        most.append((limit.maximum - there) // stake)
    if house.round_maximum is not None:
        most.append((house.round_maximum - sum(standing.values())) // sum(added.values()))
    return range(max(fewest), min(most) + 1)


def rack(house: HouseRules) -> tuple[Cents, ...]:
    """The values of the chips that a player picks from."""
    if house.denominations:
        return house.denominations
    smallest, largest = house.smallest_chip, max(limit.maximum for limit in house.limits.values())
    usual = [value for value in _USUAL_CHIPS if value > smallest and value % smallest == 0]
    larger = usual or [smallest * times for times in (5, 10, 25, 100, 500)]
    return (smallest, *(value for value in larger if value <= largest))[:_IN_THE_RACK]


def spread(item: Item, chip: Cents) -> dict[str, Cents]:
    """An item's total, laid out over its positions in whole chips."""
    pattern = item.pattern
    step = chip * pattern.chips
    if item.total % step == 0:
        return {position.name: item.total // pattern.chips * chips for position, chips in pattern.parts}
    if pattern.chips == 1:
        raise IllegalBet("not_whole_chips", amount=short(item.total), chip=short(chip))
    raise IllegalBet("call_not_whole_chips", bet=pattern.name, chips=pattern.chips, step=short(step))


def _refuse(refusal: IllegalBet, house: HouseRules, item: Item, standing: Mapping[str, Cents], chip: Cents) -> NoReturn:
    """Quote the item, and offer the nearest total that the house would take instead."""
    step = chip * item.pattern.chips
    if taken := times_taken(house, {spot.name: chip * chips for spot, chips in item.pattern.parts}, standing):
        steps = min(max((item.total + step // 2) // step, taken[0]), taken[-1])
        refusal.details["nearest"] = f"{short(steps * step)} on {item.pattern.name}"
    with Quoting(item.typed):
        raise refusal


def _check_maximum(house: HouseRules, position: str, total: Cents) -> None:
    maximum = house.limits[house.layout[position].kind].maximum
    if total > maximum:
        raise IllegalBet("above_maximum", total=short(total), position=position, limit=short(maximum))


def _check_minimum(house: HouseRules, position: str, total: Cents) -> None:
    minimum = house.limits[house.layout[position].kind].minimum
    if total < minimum:
        raise IllegalBet("below_minimum", total=short(total), position=position, limit=short(minimum))


def _check_round(house: HouseRules, totals: Mapping[str, Cents]) -> None:
    if house.round_maximum is not None and (total := sum(totals.values())) > house.round_maximum:
        raise IllegalBet("above_round_maximum", total=short(total), limit=short(house.round_maximum))
