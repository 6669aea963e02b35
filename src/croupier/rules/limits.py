"""What a house takes: whole chips, within its limits. Every way of staking goes through here."""

from collections.abc import Iterable, Mapping

from croupier.rules.house import HouseRules
from croupier.rules.money import Cents, short
from croupier.rules.notation import Item
from croupier.rules.refusal import IllegalBet, Quoting


def place(
    house: HouseRules, items: Iterable[Item], standing: Mapping[str, Cents] | None = None, chip: Cents | None = None
) -> dict[str, Cents]:
    """What the items add to each position, if the house takes them on top of the player's `standing` stakes.

    `chip` is the value of the chips used, where that is not the house's smallest.
    """
    added: dict[str, Cents] = {}
    totals = dict(standing or {})
    last_item: dict[str, Item] = {}
    for item in items:
        with Quoting(item.typed):
            for position, stake in spread(item, chip or house.smallest_chip).items():
                added[position] = added.get(position, 0) + stake
                totals[position] = totals.get(position, 0) + stake
                last_item[position] = item
                _check_maximum(house, position, totals[position], stake)
            _check_round(house, totals)
    # Minimums come last, since several items may make one up between them.
    for position, item in last_item.items():
        with Quoting(item.typed):
            _check_minimum(house, position, totals[position])
    return added


def check_totals(house: HouseRules, totals: Mapping[str, Cents]) -> None:
    """Refuse a player's totals on the layout unless each is within its limits."""
    for position, total in totals.items():
        _check_maximum(house, position, total, total)
        _check_minimum(house, position, total)
    _check_round(house, totals)


def spread(item: Item, chip: Cents) -> dict[str, Cents]:
    """An item's total, laid out over its positions in whole chips."""
    pattern = item.pattern
    step = chip * pattern.chips
    if item.total % step:
        nearest = f"{short(max((item.total + step // 2) // step, 1) * step)} on {pattern.name}"
        if pattern.chips == 1:
            raise IllegalBet(
                "not_whole_chips",
                "{amount} is not a whole number of chips of {chip}.",
                amount=short(item.total),
                chip=short(chip),
                nearest=nearest,
            )
        raise IllegalBet(
            "call_not_whole_chips",
            "{bet} takes {chips} equal chips, so its total must be a multiple of {step}.",
            bet=pattern.name,
            chips=pattern.chips,
            step=short(step),
            nearest=nearest,
        )
    return {position.name: item.total // pattern.chips * chips for position, chips in pattern.parts}


def _check_maximum(house: HouseRules, position: str, total: Cents, stake: Cents) -> None:
    maximum = house.limits[house.layout[position].kind].maximum
    if total > maximum:
        room = maximum - (total - stake)
        raise IllegalBet(
            "above_maximum",
            "That makes {total} on {position}, where the maximum is {limit}.",
            total=short(total),
            position=position,
            limit=short(maximum),
            **({"nearest": f"{short(room)} on {position}"} if room > 0 else {}),
        )


def _check_minimum(house: HouseRules, position: str, total: Cents) -> None:
    minimum = house.limits[house.layout[position].kind].minimum
    if total < minimum:
        raise IllegalBet(
            "below_minimum",
            "That makes {total} on {position}, where the minimum is {limit}.",
            total=short(total),
            position=position,
            limit=short(minimum),
            nearest=f"{short(minimum)} on {position}",
        )


def _check_round(house: HouseRules, totals: Mapping[str, Cents]) -> None:
    if house.round_maximum is not None and (total := sum(totals.values())) > house.round_maximum:
        raise IllegalBet(
            "above_round_maximum",
            "That makes {total} in all, and the most for one round is {limit}.",
            total=short(total),
            limit=short(house.round_maximum),
        )
