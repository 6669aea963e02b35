"""Scaling built-in systems up to a table's minimums.

The commands refuse a stake under the minimum. The page instead plays the least multiple that the table takes, and says
so, since its user chose the system from a list and never typed a stake. The command that it shows has the same change.

At a table whose minimum is 10, Martingale gets `--on "10 on red"`, and Follow the colour gets `--unit 10`. But all the
systems share the unit, and a system that the user drew must keep its stakes. Beside one of those, Follow the colour is
played as a steps file that starts at level 10.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, gcd
from typing import Any, TypeAlias

from croupier.lab.systems.loading import BuiltIn, Named, built_in
from croupier.lab.systems.stepping import Stepping
from croupier.lab.systems.steps import Steps, read_steps
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind
from croupier.rules.money import Cents, decimal, read_amount, short
from croupier.rules.refusal import Refusal

# So many units on one position of that kind.
Stake: TypeAlias = tuple[int, Kind]


@dataclass
class Fitted:
    """Systems and terms that suit a table. `notes` tell what was changed, and `files` has the systems that were."""

    systems: list[Named]
    terms: dict[str, Any]
    notes: list[Remark] = field(default_factory=list)
    files: list[Steps] = field(default_factory=list)


def fitted(
    house: HouseRules, systems: Sequence[str | Steps], terms: Mapping[str, Any], varied_units: Sequence[str] | None
) -> Fitted:
    """Scale the built-in systems among these. A unit that is being varied is left alone, and its least counts."""
    fit = Fitted(list(systems), dict(terms))
    unit = min((unit_in(text) or 0 for text in varied_units or [terms.get("unit", "1")]), default=0)
    if not unit:
        return fit
    built = {nth: built_in(each) for nth, each in enumerate(systems) if isinstance(each, str)}
    needs = {nth: least_multiple(house, unit, _own_stakes(each, house)) for nth, each in built.items()}
    needs = {nth: times for nth, times in needs.items() if times > 1 and built[nth].kind != "stake"}
    if needs and len(built) == len(systems) and not varied_units:
        unit *= max(needs.values())
        fit.terms["unit"] = short(unit)
        fit.notes.append(Remark("lab.raised-unit", unit=decimal(unit)))
    else:
        for nth, times in needs.items():
            if built[nth].kind == "steps":
                _raise_level(fit, nth, built[nth], times)
    if any(each.kind == "stake" for each in built.values()):
        _raise_bet(fit, house, unit)
    return fit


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


def _own_stakes(system: BuiltIn, house: HouseRules) -> list[Stake]:
    """The least stakes of a system that chooses its bets. `best` keeps to the minimums by itself."""
    if system.kind == "steps":
        try:
            return stakes_of(read_steps(system.name, system.text), house)
        except Refusal:
            return []  # It names a bet that this wheel lacks, which the simulation will say.
    # The built-in Python systems of this kind all put one unit on single numbers.
    return [(1, Kind.STRAIGHT)] if system.kind == "bets" else []


def _raise_level(fit: Fitted, nth: int, system: BuiltIn, times: int) -> None:
    fit.systems[nth] = raised = replace(read_steps(f"{system.name}-x{times}.toml", system.text), level=times)
    fit.files.append(raised)
    fit.notes.append(Remark("lab.raised-level", title=Remark(f"lab.system.{system.name}"), times=times))


def _raise_bet(fit: Fitted, house: HouseRules, unit: Cents) -> None:
    position = house.layout.get(fit.terms.get("on", "red"))
    if position and (times := least_multiple(house, unit, [(1, position.kind)])) > 1:
        fit.terms["on"] = f"{times} on {position.name}"
        fit.notes.append(Remark("lab.raised-bet", bet=position.name, stake=decimal(times * unit)))
