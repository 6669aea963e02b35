"""Made-up bets that the house would take."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from random import Random

from croupier.rules.house import NO_MAXIMUM, HouseRules
from croupier.rules.layout import Position
from croupier.rules.limits import times_taken
from croupier.rules.money import Cents, decimal
from croupier.rules.patterns import Pattern
from croupier.rules.wheel import HIGHEST, Pocket, is_zero
from croupier.school.question import Stack


def within(rng: Random, wanted: range, allowed: range) -> int:
    """One of the `wanted` numbers. Where the house allows none of them, one of the nearest that it does."""
    if both := range(max(wanted.start, allowed.start), min(wanted.stop, allowed.stop)):
        return rng.choice(both)
    return rng.choice(allowed[: len(wanted)] if allowed.start >= wanted.stop else allowed[-len(wanted) :])


def stake_on(
    house: HouseRules,
    rng: Random,
    positions: Iterable[Position],
    chips: range,
    chip: Cents,
    standing: Mapping[str, Cents] | None = None,
) -> dict[str, Cents]:
    """One guest's stakes, with some `chips` on each further position that the limits leave room for."""
    stakes = dict(standing or {})
    for position in positions:
        if position.name not in stakes and (allowed := times_taken(house, {position.name: chip}, stakes)):
            stakes[position.name] = chip * within(rng, chips, allowed)
    return stakes


def stacks_of(stakes: Mapping[str, Cents], colour: str) -> tuple[Stack, ...]:
    return tuple(Stack(position, stake, colour) for position, stake in stakes.items())


def spread(pattern: Pattern, chip: Cents) -> dict[str, Cents]:
    return {position.name: chips * chip for position, chips in pattern.parts}


def plays_by(house: HouseRules, pattern: Pattern, chip: Cents) -> range:
    """How many chips of this value the house takes for each chip of a call bet."""
    return times_taken(house, spread(pattern, chip), {})


def maximums(house: HouseRules, pattern: Pattern) -> dict[str, Decimal]:
    """The maximums that bear on a bet, by kind and for the `round`. It is empty if the bet cannot be too large."""
    posted = {spot.kind.value: house.limits[spot.kind].maximum for spot, _ in pattern.parts}
    posted["round"] = house.round_maximum or NO_MAXIMUM
    return {name: decimal(limit) for name, limit in posted.items() if limit != NO_MAXIMUM}


def covering(house: HouseRules, pocket: Pocket) -> list[Position]:
    """The inside positions that win on a number."""
    return [spot for spot in house.layout.values() if spot.kind.inside and pocket in spot.pockets]


def beside(house: HouseRules, pocket: Pocket) -> list[Position]:
    """The inside positions that lose on a number, and lie within a row of it."""
    return [
        spot
        for spot in house.layout.values()
        if spot.kind.inside
        and pocket not in spot.pockets
        and all(abs(_row(each) - _row(pocket)) <= 1 for each in spot.pockets)
    ]


def awkward_pocket(house: HouseRules, rng: Random) -> Pocket:
    """Any number, with the zeros and the two ends of the layout more often than their share."""
    pockets = house.wheel.pockets
    weights = [4 if is_zero(each) else 2 if _row(each) in (1, HIGHEST // 3) else 1 for each in pockets]
    return rng.choices(pockets, weights)[0]


def some(rng: Random, positions: list[Position], fewest: int, most: int) -> list[Position]:
    return rng.sample(positions, min(rng.randint(fewest, most), len(positions)))


def _row(pocket: Pocket) -> int:
    return (int(pocket) + 2) // 3
