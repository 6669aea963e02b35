"""Payouts: so many chips at the odds of one inside bet, or of a lucky number."""

from random import Random

from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind
from croupier.rules.limits import times_taken
from croupier.rules.wheel import rank
from croupier.school.question import COLOURS, Level, Question, Step, Text, text
from croupier.school.reckoning import Reckoning
from croupier.school.staking import stacks_of, stake_on

_CHIPS = {1: range(2, 7), 2: range(6, 21), 3: range(21, 100)}
_PAR = {1: 5, 2: 7, 3: 12}
_LUCKY_SHARE = 0.4


def question(house: HouseRules, level: Level, rng: Random) -> Question:
    chip = house.minimum
    inside = [spot for spot in house.layout.values() if spot.kind.inside]
    kinds = {spot.kind: spot for spot in inside}
    kind = rng.choice([kind for kind, spot in kinds.items() if times_taken(house, {spot.name: chip}, {})])
    lucky_odds = None
    if house.lucky and times_taken(house, {kinds[Kind.STRAIGHT].name: chip}, {}) and rng.random() < _LUCKY_SHARE:
        kind, lucky_odds = Kind.STRAIGHT, rng.choice(house.lucky.odds)
    position = rng.choice([spot for spot in inside if spot.kind is kind])
    pocket = rng.choice(sorted(position.pockets, key=rank))
    stakes = stake_on(house, rng, [position], _CHIPS[level], chip)
    chips, pays = stakes[position.name] // chip, lucky_odds or house.pays[kind]
    reckoning = Reckoning(house, pocket, stakes, chip, {pocket: pays} if lucky_odds else None)
    return Question(
        text("payouts.lucky" if lucky_odds else "payouts.prompt", count=chips, pays=pays),
        (reckoning.part(),),
        (*reckoning.steps(), *(Step(way, (position.name,)) for way in _short_cuts(chips, pays))),
        _PAR[level],
        "picture",
        pocket,
        chip,
        stacks_of(stakes, rng.choice(COLOURS)),
    )


def _short_cuts(chips: int, pays: int) -> list[Text]:
    """Ways to do the sum in the head."""
    won, ways = chips * pays, []
    if pays == 35 and chips > 1:
        pairs, odd = divmod(chips, 2)
        ways.append(text("way.35-odd" if odd else "way.35", pairs=pairs, paired=70 * pairs, won=won))
    elif pays == 17:
        ways.append(text("way.17", tens=10 * chips, sevens=7 * chips, won=won))
    elif pays == 11:
        ways.append(text("way.11", tens=10 * chips, chips=chips, won=won))
    elif pays == 8:
        ways.append(text("way.8", twice=2 * chips, again=4 * chips, won=won))
    elif pays == 5:
        ways.append(text("way.5", tens=10 * chips, won=won))
    elif pays > 10 and pays % 10 == 9:
        ways.append(text("way.one-less", above=pays + 1, whole=(pays + 1) * chips, chips=chips, won=won))
    if chips > 10 and (units := chips % 10):
        tens = chips - units
        ways.append(text("way.tens", tens=tens, units=units, large=tens * pays, small=units * pays, won=won))
    return ways
