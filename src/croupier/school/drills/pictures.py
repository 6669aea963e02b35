"""Pictures: the chips to pay for the stacks around the winning number."""

from dataclasses import replace
from random import Random

from croupier.rules.house import HouseRules
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket
from croupier.school.question import COLOURS, Level, Question, Step, text
from croupier.school.reckoning import Reckoning
from croupier.school.staking import awkward_pocket, beside, covering, some, stacks_of, stake_on

_WINNERS = {1: (2, 4), 2: (3, 5), 3: (4, 6)}
_LOSERS = {1: (0, 0), 2: (1, 2), 3: (1, 3)}
_CHIPS = {1: range(1, 2), 2: range(1, 6), 3: range(1, 16)}
_SECONDS_A_STACK = {1: 2, 2: 3, 3: 5}


def question(house: HouseRules, level: Level, rng: Random) -> Question:
    pocket, chip = awkward_pocket(house, rng), house.minimum
    colour, other = rng.sample(COLOURS, 2)
    stakes = winning_stakes(house, rng, pocket, _WINNERS[level], _CHIPS[level], chip)
    par = 3 + _SECONDS_A_STACK[level] * len(stakes)
    stakes = stake_on(house, rng, some(rng, beside(house, pocket), *_LOSERS[level]), _CHIPS[level], chip, stakes)
    reckoning = Reckoning(house, pocket, stakes, chip)
    prompt, stacks = text("pictures.prompt", pocket=pocket), stacks_of(stakes, colour)
    alone = Question(prompt, (reckoning.part(),), reckoning.steps(), par, "picture", pocket, chip, stacks)
    if level < 3:
        return alone
    free = [[spot for spot in around(house, pocket) if spot.name not in stakes] for around in (covering, beside)]
    theirs = stake_on(house, rng, some(rng, free[0], 1, 2) + some(rng, free[1], 1, 1), _CHIPS[level], chip)
    if not theirs:
        return alone
    pitfalls = reckoning.pitfalls()
    if also := Reckoning(house, pocket, theirs, chip).total:
        pitfalls[str(reckoning.total + also)] = text("pitfall.colour", colour=other)
    return replace(
        alone,
        prompt=text("pictures.prompt-colour", pocket=pocket, colour=colour),
        parts=(replace(reckoning.part(), pitfalls=pitfalls),),
        steps=(Step(text("reckon.other", colour=other), tuple(theirs)), *alone.steps),
        stacks=stacks + stacks_of(theirs, other),
        colour=colour,
    )


def winning_stakes(
    house: HouseRules, rng: Random, pocket: Pocket, stacks: tuple[int, int], chips: range, chip: Cents
) -> dict[str, Cents]:
    """One guest's winning stacks. The number itself takes any chip that may be played, so there is always one."""
    stakes = stake_on(house, rng, some(rng, covering(house, pocket), *stacks), chips, chip)
    return stakes or stake_on(house, rng, [house.layout[pocket]], chips, chip)
