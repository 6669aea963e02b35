"""Cash: a payout in chips of some value, of which the guest wants a part in value chips."""

from math import lcm
from random import Random

from croupier.rules.house import HouseRules
from croupier.rules.limits import rack, times_taken
from croupier.rules.money import decimal
from croupier.school.drills.pictures import winning_stakes
from croupier.school.question import COLOURS, Level, Part, Question, Step, text
from croupier.school.reckoning import Reckoning
from croupier.school.staking import awkward_pocket, stacks_of

# A chip's value, in table minimums.
_VALUES = {1: (5, 10), 2: (2, 5, 25), 3: (2, 5, 25)}
_STACKS = {1: (1, 2), 2: (2, 3), 3: (2, 4)}
_CHIPS = {1: range(1, 4), 2: range(2, 9), 3: range(1, 7)}
_PAR = {1: 12, 2: 20, 3: 35}


def question(house: HouseRules, level: Level, rng: Random) -> Question:
    pocket = awkward_pocket(house, rng)
    marked = [times for times in _VALUES[level] if times_taken(house, {pocket: times * house.minimum}, {})]
    # Colour chips can be marked at any value, but value chips are only those of the rack.
    times = rng.choice(
        [each for each in marked if house.chips == "colour" or each * house.minimum in rack(house)] or [1]
    )
    chip = times * house.minimum
    stakes = winning_stakes(house, rng, pocket, _STACKS[level], _CHIPS[level], chip)
    reckoning = Reckoning(house, pocket, stakes, chip)
    total = reckoning.total
    keeps = level == 3 and rng.random() < 0.5
    changed = total - _whole_stacks(rng, total) if keeps else _round_part(rng, total, times)
    left = total - changed
    value, cash, worth = decimal(chip), decimal(changed * chip), decimal(total * chip)

    payout = Step(text("cash.worth", chips=total, value=value, worth=worth), tuple(stakes))
    # A house with no colour chips changes part of a payout into larger ones.
    if keeps:
        prompt = text(f"cash.keeps-{house.chips}", pocket=pocket, value=value, left=left)
        last = Part(text(f"ask.cash-{house.chips}"), "amount", cash)
        steps = [
            Step(text("cash.rest", chips=total, left=left, changed=changed)),
            Step(text("cash.rest-worth", changed=changed, value=value, cash=cash)),
        ]
    else:
        key = "cash.wants" if level == 3 else "cash.given"
        prompt = text(f"{key}-{house.chips}", pocket=pocket, chips=total, value=value, cash=cash)
        mistaken = {} if changed == left else {str(changed): text("pitfall.changed")}
        last = Part(text("ask.left", value=value), "chips", left, pitfalls=mistaken)
        steps = [
            Step(text("cash.changed", cash=cash, value=value, changed=changed)),
            Step(text("cash.left", chips=total, changed=changed, left=left)),
        ]
    first_parts = {1: [], 2: [Part(text("ask.worth"), "amount", worth)], 3: [reckoning.part()]}[level]
    first_steps = {1: (), 2: (payout,), 3: reckoning.steps()}[level]
    stacks = stacks_of(stakes, rng.choice(COLOURS))
    return Question(prompt, (*first_parts, last), (*first_steps, *steps), _PAR[level], "picture", pocket, chip, stacks)


def _whole_stacks(rng: Random, total: int) -> int:
    """How many chips are kept: stacks of 20, or what part of one the payout runs to."""
    return next((rng.randrange(step, total, step) for step in (20, 10, 5, 1) if step < total), total)


def _round_part(rng: Random, total: int, times: int) -> int:
    """How many chips are changed. Guests ask for a round sum, and keep some chips to play with."""
    for round_sum in (100, 50, 25, 10, 1):
        step = lcm(round_sum, times) // times
        if step < total:
            return rng.randrange(step, total, step)
    return total
