"""How much a ready-made system must be scaled up to meet a table's minimums.

The commands refuse a stake under the minimum. The page instead plays the least multiple that the table takes, and says
so, since its user chose the system from a list and never typed a stake.
"""

from collections.abc import Iterable
from math import ceil, gcd
from typing import TypeAlias

from croupier.lab.systems.stepping import Stepping
from croupier.lab.systems.steps import Steps
from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind
from croupier.rules.money import Cents, read_amount
from croupier.rules.refusal import Refusal

# So many units on one position of that kind.
Stake: TypeAlias = tuple[int, Kind]


def unit_in(text: str) -> Cents | None:
    """The cents of a typed unit, or None if it is no amount. The simulation refuses that, and names the option."""
    try:
        return read_amount(text) or None
    except Refusal:
        return None


def least_multiple(house: HouseRules, unit: Cents, stakes: Iterable[Stake]) -> int:
    """The least number to multiply the unit by, so that it is a whole number of chips and no stake is too small."""
    whole_chips = house.smallest_chip // gcd(unit, house.smallest_chip)
    needed = (ceil(house.limits[kind].minimum / (units * unit * whole_chips)) for units, kind in stakes)
    return whole_chips * max([1, *needed])


def stakes_of(steps: Steps, house: HouseRules) -> list[Stake]:
    patterns = [bet for _, bets in Stepping(steps, house).examples() for bet in bets]
    return [(units * chips, position.kind) for units, pattern in patterns for position, chips in pattern.parts]
