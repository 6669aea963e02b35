"""Exact odds, worked out by settling a stake on every pocket."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind, Position
from croupier.rules.lucky import LuckyNumbers
from croupier.rules.money import Cents
from croupier.rules.settlement import Choice, settle
from croupier.rules.wheel import Pocket, is_zero

# One spin can halve a stake twice. This one halves evenly, so no rounding enters the odds.
_PROBE: Cents = 4


@dataclass(frozen=True, slots=True)
class Odds:
    """The exact prospects of a slip, in money.

    A stake that goes to prison counts at its expected value, but `p_ahead` follows it until it is resolved.
    Where a house has lucky numbers, each pocket's net is the average over their draws.

    >>> from croupier import House
    >>> odds = House.load("european").slip("10 on red").odds()
    >>> odds.house_edge, odds.p_ahead, odds.net_by_pocket["0"]
    (Fraction(1, 37), Fraction(18, 37), Fraction(-10, 1))
    """

    net_by_pocket: Mapping[Pocket, Fraction]
    expected_net: Fraction
    house_edge: Fraction
    p_ahead: Fraction


def slip_odds(house: HouseRules, stakes: Mapping[str, Cents], choice: Choice) -> Odds:
    probes = {house.layout[name]: stake * _PROBE for name, stake in stakes.items()}
    staked = sum(probes.values())
    net, ahead = dict.fromkeys(house.wheel.pockets, Fraction()), Fraction()
    for pocket, lucky, chance in _landings(house, stakes):
        outcomes = {spot: settle(house, spot, stake, pocket, choice, lucky=lucky) for spot, stake in probes.items()}
        gain = sum(outcome.returned for outcome in outcomes.values()) - staked
        held = {spot: outcome.held for spot, outcome in outcomes.items() if outcome.held}
        net[pocket] += chance * (gain + prison_worth(house, choice) * sum(held.values())) / (100 * _PROBE)
        ahead += chance * (_p_prison_covers(house, held, -gain, choice) if held else gain > 0)
    expected = sum(net.values(), Fraction()) / len(net)
    return Odds(net, expected, -expected * 100 * _PROBE / staked, ahead / len(net))


def _landings(house: HouseRules, stakes: Mapping[str, Cents]) -> Iterator[tuple[Pocket, LuckyNumbers, Fraction | int]]:
    """Each pocket, with each way in which it can be lucky or not, and the chance of that way.

    Only the winning pocket's luck affects a payout, and only if there is a straight-up bet on it.
    """
    chances = house.lucky.chances(house.wheel) if house.lucky else {}
    for pocket in house.wheel.pockets:
        ways = chances if pocket in stakes else {}
        yield from ((pocket, {pocket: odds}, chance) for odds, chance in ways.items())
        if usual := 1 - sum(ways.values()):
            yield pocket, {}, usual


def most_lost(house: HouseRules, stakes: Mapping[str, Cents]) -> Cents:
    """The most that one spin can cost, if any choice is for half and all that goes to prison is lost."""
    returns = (
        sum(
            settle(house, house.layout[name], stake, pocket, "half", lucky=lucky).returned
            for name, stake in stakes.items()
        )
        for pocket, lucky, _ in _landings(house, stakes)
    )
    return max(sum(stakes.values()) - min(returns), 0)


def _p_prison_covers(house: HouseRules, held: Mapping[Position, Cents], shortfall: Cents, choice: Choice) -> Fraction:
    """The chance that more than `shortfall` comes back from prison, however many zeros it takes."""
    pockets = house.wheel.pockets
    freed = [
        sum(settle(house, spot, stake, pocket, choice, imprisoned=True).returned for spot, stake in held.items())
        for pocket in pockets
        if not is_zero(pocket)
    ]
    again = settle(house, house.layout["red"], _PROBE, house.wheel.zeros[0], choice, imprisoned=True)
    back, kept = Fraction(again.returned, _PROBE), Fraction(again.held, _PROBE)
    # After each further zero: the chance of getting this far, the share still held, and what is still short.
    found, reached, share, short = Fraction(), Fraction(1), Fraction(1), Fraction(shortfall)
    while short >= 0:
        enough = sum(amount * share > short for amount in freed)
        if kept == 1 or (kept and not short and not back):
            # No further zero changes which numbers are enough.
            return found + reached * enough / len(freed)
        if share * sum(held.values()) <= short:
            return found
        found += reached * enough / len(pockets)
        reached *= 1 - Fraction(len(freed), len(pockets))
        short -= back * share * sum(held.values())
        share *= kept
    return found + reached


@lru_cache(maxsize=256)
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
    outcomes = [
        settle(house, house.layout["red"], _PROBE, pocket, choice, imprisoned=True) for pocket in house.wheel.pockets
    ]
    returned, held = sum(outcome.returned for outcome in outcomes), sum(outcome.held for outcome in outcomes)
    return Fraction(returned, _PROBE * len(outcomes) - held)


def player_favoured(house: HouseRules) -> list[Kind]:
    """The kinds of position on which the house pays more than it takes, to a player who chooses well on a zero."""
    half, prison = kind_edges(house, "half"), kind_edges(house, "prison")
    return [kind for kind in half if min(half[kind], prison[kind]) < 0]


def best_prison_worth(house: HouseRules) -> Fraction:
    """What prison is worth to a player who makes any later choice as well as it can be made."""
    return max(prison_worth(house, "half"), prison_worth(house, "prison"))
