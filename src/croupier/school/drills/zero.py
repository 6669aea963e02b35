"""Zero: what becomes of each stake on a zero, and of one in prison on the spin after."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind, Position
from croupier.rules.money import decimal
from croupier.rules.settlement import Choice, Outcome, settle
from croupier.rules.wheel import Pocket, is_zero
from croupier.school.question import COLOURS, Level, Part, Question, Stack, Step, Text, text
from croupier.school.staking import beside, covering, stacks_of, stake_on

_ON_THE_LAYOUT = ("won", "lost", "half", "imprisoned", "undecided")
_IN_PRISON = ("freed", "lost", "half", "stays", "halved")
_CHIPS = {1: range(2, 21), 2: range(2, 41), 3: range(3, 60)}


def applies(house: HouseRules) -> bool:
    return bool(house.wheel.zeros)


def question(house: HouseRules, level: Level, rng: Random) -> Question:
    zero = rng.choice(house.wheel.zeros)
    chances = [spot for spot in house.layout.values() if spot.kind is Kind.EVEN_CHANCE]
    twelves = [spot for spot in house.layout.values() if spot.kind in (Kind.DOZEN, Kind.COLUMN)]
    chance, *jailed = rng.sample(chances, 3)
    twelve, *inside = (rng.choice(group) for group in (twelves, covering(house, zero), beside(house, zero)))
    after_a_zero = house.second_zero is not None and rng.random() < (0.3 if level == 1 else 0.6)
    prison = [
        replace(stack, imprisoned=True)
        for stack in _stacks(house, rng, jailed[: 1 if level == 1 else 2] if after_a_zero else [], level)
    ]
    if level == 1:
        spots = [] if prison else [_of_any_fate(house, rng, [chance, twelve, *inside], zero)]
    else:
        # Two inside stacks by the zero would overlap on a small cloth.
        spots = [chance, *rng.sample([twelve, rng.choice(inside)], 1 if prison else 2)]
    pocket = zero
    if prison and rng.random() < 0.3:
        pocket, spots = rng.choice([each for each in house.wheel.pockets if not is_zero(each)]), []
    stacks = [*prison, *_stacks(house, rng, spots, level)]
    rng.shuffle(stacks)

    choice: Choice | None = None
    if level == 3 and house.zero == "choice" and is_zero(pocket):
        choice = "half" if rng.random() < 0.7 else "prison"
    key = "zero.prompt" if not prison else "zero.again" if is_zero(pocket) else "zero.after"
    parts = [
        _amount_part(house, stack, pocket, choice) if level == 3 else fate_part(house, stack, pocket)
        for stack in stacks
    ]
    return Question(
        text(f"{key}-{choice}" if choice else key, pocket=pocket),
        tuple(parts),
        tuple(fate_step(house, stack, pocket, choice) for stack in stacks),
        2 + (7 if level == 3 else 4) * len(stacks),
        "cloth",
        pocket,
        stacks=tuple(stacks),
    )


def fate_part(house: HouseRules, stack: Stack, pocket: Pocket) -> Part:
    options = {fate: text(f"fate.{fate}") for fate in (_IN_PRISON if stack.imprisoned else _ON_THE_LAYOUT)}
    fate = _fate(stack, _outcome(house, stack, pocket, None))
    return Part(_about("ask.fate", stack), "choice", fate, options, lit=(stack.position,))


def fate_step(house: HouseRules, stack: Stack, pocket: Pocket, choice: Choice | None = None) -> Step:
    outcome, kind = _outcome(house, stack, pocket, choice), house.layout[stack.position].kind
    if stack.imprisoned:
        rule = f"again-{house.second_zero}" if is_zero(pocket) else f"prison-{outcome.fate}"
        rule += "-half" if rule == "again-halve" and outcome.returned else ""
    elif kind is Kind.EVEN_CHANCE or outcome.fate == "won":
        rule = outcome.fate
    else:
        rule = "inside" if kind.inside else "twelve"
    line = text(
        f"zero.rule.{rule}",
        position=stack.position,
        pocket=pocket,
        stake=decimal(stack.stake),
        pays=house.pays[kind],
        back=decimal(outcome.returned),
        held=decimal(outcome.held),
    )
    return Step(line, (stack.position,))


def _of_any_fate(house: HouseRules, rng: Random, spots: list[Position], zero: Pocket) -> Position:
    """Each fate is as likely as another, so that "it is lost" is no good guess."""
    by_fate = defaultdict(list)
    for spot in spots:
        by_fate[settle(house, spot, house.limits[spot.kind].minimum, zero, None).fate].append(spot)
    return rng.choice(rng.choice(list(by_fate.values())))


def _stacks(house: HouseRules, rng: Random, spots: list[Position], level: Level) -> tuple[Stack, ...]:
    return stacks_of(stake_on(house, rng, spots, _CHIPS[level], house.smallest_chip), COLOURS[0])


def _amount_part(house: HouseRules, stack: Stack, pocket: Pocket, choice: Choice | None) -> Part:
    returned = _outcome(house, stack, pocket, choice).returned
    return Part(_about("ask.back", stack), "amount", decimal(returned), lit=(stack.position,))


def _about(key: str, stack: Stack) -> Text:
    return text(f"{key}-prison" if stack.imprisoned else key, stake=decimal(stack.stake), position=stack.position)


def _outcome(house: HouseRules, stack: Stack, pocket: Pocket, choice: Choice | None) -> Outcome:
    return settle(house, house.layout[stack.position], stack.stake, pocket, choice, stack.imprisoned)


def _fate(stack: Stack, outcome: Outcome) -> str:
    if stack.imprisoned and outcome.held:
        return "stays" if outcome.held == stack.stake else "halved"
    return outcome.fate
