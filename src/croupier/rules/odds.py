"""Exact odds, worked out by settling a stake on every pocket."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import get_args

from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind, Position
from croupier.rules.money import Cents
from croupier.rules.settlement import Choice, settle_prison, settle_stake
from croupier.rules.wheel import Pocket

# One spin can halve a stake twice. This one halves evenly, so no rounding enters the odds.
_PROBE: Cents = 4


@dataclass(frozen=True, slots=True)
class Odds:
    """The exact prospects of a slip, in money. A stake that goes to prison counts at its expected value."""

    net_by_pocket: Mapping[Pocket, Fraction]
    expected_net: Fraction
    house_edge: Fraction
    p_ahead: Fraction


def slip_odds(house: HouseRules, stakes: Mapping[str, Cents], choice: Choice) -> Odds:
    staked = Fraction(sum(stakes.values()), 100)
    net = {}
    for pocket in house.wheel.pockets:
        outcomes = [
            settle_stake(house, house.layout[name], stake * _PROBE, pocket, choice) for name, stake in stakes.items()
        ]
        worth = sum(outcome.returned for outcome in outcomes) + prison_worth(house, choice) * sum(
            outcome.held for outcome in outcomes
        )
        net[pocket] = worth / (100 * _PROBE) - staked
    expected = sum(net.values(), Fraction()) / len(net)
    return Odds(net, expected, -expected / staked, Fraction(sum(gain > 0 for gain in net.values()), len(net)))


def position_edge(house: HouseRules, position: Position, choice: Choice) -> Fraction:
    return slip_odds(house, {position.name: 1}, choice).house_edge


def kind_edges(house: HouseRules, choice: Choice) -> dict[Kind, Fraction]:
    """The house edge on each kind of position. Positions of one kind all share it."""
    one_of_each = {position.kind: position for position in house.layout.values()}
    return {kind: position_edge(house, position, choice) for kind, position in one_of_each.items()}


@lru_cache(maxsize=256)
def prison_worth(house: HouseRules, choice: Choice) -> Fraction:
    """The share of an imprisoned stake that comes back on average, if later choices are all `choice`.

    One spin returns part and holds part, and what is held is worth that same share again:
    worth = (returned + held * worth) / staked.
    """
    outcomes = [settle_prison(house, house.layout["red"], _PROBE, pocket, choice) for pocket in house.wheel.pockets]
    returned, held = sum(outcome.returned for outcome in outcomes), sum(outcome.held for outcome in outcomes)
    return Fraction(returned, _PROBE * len(outcomes) - held)


def best_prison_worth(house: HouseRules) -> Fraction:
    """What prison is worth to a player who makes any later choice as well as it can be made."""
    return max(prison_worth(house, choice) for choice in get_args(Choice))
