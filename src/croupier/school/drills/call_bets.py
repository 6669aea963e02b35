"""Call bets: laying one out, and what a sum of money on one plays by, gives back and pays."""

from collections import defaultdict
from functools import lru_cache
from random import Random

from croupier.rules.house import HouseRules
from croupier.rules.money import Cents, decimal
from croupier.rules.patterns import Family, Pattern, call_bets
from croupier.rules.wheel import rank
from croupier.school.question import COLOURS, Level, Part, Question, Step, Text, text
from croupier.school.reckoning import Reckoning
from croupier.school.staking import maximums, plays_by, spread, stacks_of, within

# A family that is named twice comes twice as often.
_FAMILIES: dict[Level, tuple[Family, ...]] = {
    1: ("series", "series", "final"),
    2: ("series", "series", "final", "final-cheval", "neighbours", "house"),
    3: ("series", "complete", "complete", "final-cheval", "house"),
}
DEFINED: tuple[Family, ...] = ("final", "final-cheval", "neighbours", "complete")
_BY = {1: range(2, 6), 2: range(2, 13), 3: range(3, 25)}


def applies(house: HouseRules) -> bool:
    return bool(_taken(house))


def question(house: HouseRules, level: Level, rng: Random) -> Question:
    pattern = call_bet(house, level, rng)
    return _lay_out(house, pattern) if rng.random() < 0.5 else _from_a_sum(house, level, pattern, rng)


def call_bet(house: HouseRules, level: Level, rng: Random) -> Pattern:
    taken = _taken(house)
    return rng.choice(taken[rng.choice([family for family in _FAMILIES[level] if family in taken] or list(taken))])


@lru_cache(maxsize=64)
def _taken(house: HouseRules) -> dict[Family, list[Pattern]]:
    """The inside call bets that fit the house's limits."""
    found = defaultdict(list)
    for pattern in call_bets(house):
        if all(spot.kind.inside for spot, _ in pattern.parts) and plays_by(house, pattern, house.smallest_chip):
            found[pattern.family].append(pattern)
    return dict(found)


def definition(house: HouseRules, family: Family, *, with_zero: bool = True) -> list[Text]:
    """How the call bets of a family are made up. A series, or a house's own bet, has to be learnt by heart."""
    if family not in DEFINED:
        return []
    lines = [text(f"call-bets.{family}")]
    other_zeros = tuple(sorted(set(house.wheel.zeros) - {"0"}))
    if family == "final" and with_zero and other_zeros:
        lines.append(text("call-bets.final-zeros", zeros=other_zeros))
    return lines


def _lay_out(house: HouseRules, pattern: Pattern) -> Question:
    chip = house.smallest_chip * plays_by(house, pattern, house.smallest_chip)[0]
    chips = spread(pattern, 1)
    by_count = defaultdict(list)
    for name, count in chips.items():
        by_count[count].append(name)
    steps = [
        Step(text("call-bets.lies", count=count, positions=", ".join(names)), tuple(names))
        for count, names in sorted(by_count.items())
    ]
    rules = definition(house, pattern.family, with_zero="0" in chips)
    steps = [*(Step(rule, tuple(chips)) for rule in rules), *steps]
    steps.append(Step(text("call-bets.in-all", count=pattern.chips), tuple(chips)))
    rack = tuple(sorted({1, *by_count})) if max(by_count) > 2 else ()
    # A complete is laid close up, since its stacks touch.
    number = pattern.name.removeprefix("complete ") if pattern.family == "complete" else None
    return Question(
        text("call-bets.lay", bet=pattern.name),
        (Part(text("ask.layout"), "layout", chips, rack=rack),),
        tuple(steps),
        5 + 3 * len(chips),
        "picture" if number else "cloth",
        number,
        chip,
        revealed=stacks_of(spread(pattern, chip), COLOURS[0]),
    )


def _from_a_sum(house: HouseRules, level: Level, pattern: Pattern, rng: Random) -> Question:
    chip = house.smallest_chip * (1 if level == 1 else 5)
    if not plays_by(house, pattern, chip):
        chip = house.smallest_chip
    allowed, cost = plays_by(house, pattern, chip), chip * pattern.chips
    over = level == 3 and rng.random() < 0.35 and bool(maximums(house, pattern))
    times = allowed[-1] + rng.randint(1, 4) if over else within(rng, _BY[level], allowed)
    handed = times * cost + chip * rng.randrange(pattern.chips)
    by = chip * min(times, allowed[-1])
    staked = by * pattern.chips
    pocket = rng.choice(sorted(pattern.pockets, key=rank))
    stakes = spread(pattern, by)
    reckoning = Reckoning(house, pocket, stakes, by)
    won, everywhere = decimal(reckoning.total * by), tuple(stakes)

    given, each = decimal(handed), decimal(chip)
    steps = [Step(text("call-bets.divides", sum=given, chips=pattern.chips, chip=each, by=times * each), everywhere)]
    if over:
        steps.append(_held_down(house, pattern, by, chip))
    change = decimal(handed - staked)
    spent = text("call-bets.change", chips=pattern.chips, by=decimal(by), staked=decimal(staked), change=change)
    paid = text("call-bets.pays", chips=reckoning.total, by=decimal(by), won=won)
    winners = tuple(spot.name for spot, _ in pattern.parts if pocket in spot.pockets)
    return Question(
        text("call-bets.sum", sum=given, bet=pattern.name, chip=each, pocket=pocket),
        (
            Part(text("ask.by"), "amount", decimal(by)),
            Part(text("ask.change"), "amount", change),
            Part(text("ask.pays", pocket=pocket), "amount", won),
        ),
        (*steps, Step(spent, everywhere), *reckoning.steps(), Step(paid, winners)),
        20 + 10 * level,
        "cloth",
        pocket,
        by,
        revealed=stacks_of(stakes, COLOURS[0]),
        maximums=maximums(house, pattern),
    )


def _held_down(house: HouseRules, pattern: Pattern, by: Cents, chip: Cents) -> Step:
    """The step that names the limit which one more chip would break."""
    for spot, chips in pattern.parts:
        if (by + chip) * chips > (limit := house.limits[spot.kind].maximum):
            line = text("call-bets.maximum", position=spot.name, count=chips, limit=decimal(limit), by=decimal(by))
            return Step(line, (spot.name,))
    assert house.round_maximum
    return Step(text("call-bets.round-maximum", limit=decimal(house.round_maximum), by=decimal(by)))
