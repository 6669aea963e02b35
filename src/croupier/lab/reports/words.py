"""Figures, and the terms of play, as reports show them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from croupier.lab.reports.language import joined, shown
from croupier.remark import Remark
from croupier.rules.layout import Kind
from croupier.rules.money import Cents, decimal

if TYPE_CHECKING:
    from croupier.lab.play.plan import Plan

_LONGEST_DENOMINATOR = 10_000


def money(amount: float | Decimal) -> str:
    return shown(amount, "money2")


def rounded(amount: float | Decimal) -> str:
    """An amount without its decimals, if it is whole."""
    return shown(amount, "money")


def cents(amount: Cents) -> str:
    return rounded(decimal(amount))


def percent(chance: float) -> str:
    """A percentage with enough digits to tell a rare event from an impossible one."""
    return shown(chance, "chance")


def edge(fraction: Fraction) -> Remark:
    """A house edge as "1/37 (2.70%)". An edge weighted by the stakes is an unwieldy fraction, so it is left out."""
    if fraction.denominator < _LONGEST_DENOMINATOR:
        return Remark("lab.edge.fraction", fraction=str(fraction), share=float(fraction))
    return Remark("lab.edge.share", share=float(fraction))


def listing(names: Sequence[str]) -> str:
    return shown(list(names), "and")


def warning_lines(warnings: Sequence[str]) -> list[Remark]:
    """Each warning once, though it may come from several systems or also be among what was passed over."""
    return [Remark("report.warning", warning=warning) for warning in dict.fromkeys(warnings)]


def terms(plans: Sequence["Plan"], spins: int | None, otherwise: str | None = None) -> str:
    """Everything that decides a session, apart from the systems. It ends after `spins`, or as `otherwise` says."""
    return joined([_house(plans), *_staking(plans), _endings(plans[0], spins, otherwise)])


def _house(plans: Sequence["Plan"]) -> Remark:
    house = plans[0].house
    on_even_chance = any(house.layout[name].kind is Kind.EVEN_CHANCE for each in plans for name in each.unit.stakes)
    if not (on_even_chance and house.wheel.zeros):
        return Remark("report.house", house=house.name, wheel=house.wheel.name)
    rule = plans[0].unit.choice if house.zero == "choice" else house.zero
    return Remark(f"report.house.{rule}", house=house.name, wheel=house.wheel.name)


def _staking(plans: Sequence["Plan"]) -> Iterator[Remark]:
    plan = plans[0]
    staking = [each.unit for each in plans if not each.system.chooses]
    choosing = [each.unit for each in plans if each.system.chooses]
    at_maximum = Remark("report.at-max.restart") if plan.restarts else Remark("report.at-max.cap")
    if staking and not staking[0].has_maximum:
        yield Remark("report.unit.no-maximum", unit=shown(staking[0].text, "slip"))
    elif staking:
        yield Remark("report.unit.staking", unit=shown(staking[0].text, "slip"), count=staking[0].cap, then=at_maximum)
    if choosing:
        key = "report.unit.also-choosing" if staking else "report.unit.choosing"
        yield Remark(key, unit=shown(choosing[0].text, "slip"), then=at_maximum)
    if plan.all_in:
        yield Remark("report.all-in")
    if plan.wait.length:
        key = "report.waits-without" if plan.wait.negated else "report.waits"
        yield Remark(key, count=plan.wait.length, bet=plan.wait.name)


def _endings(plan: "Plan", spins: int | None, otherwise: str | None) -> Remark:
    endings: list[str] = []
    if plan.goal:
        endings.append(Remark("report.ends.goal", goal=decimal(plan.goal)))
    if plan.stop_loss:
        endings.append(Remark("report.ends.loss", loss=decimal(plan.stop_loss)))
    if spins:
        endings.append(Remark("report.ends.spins", count=spins))
    if otherwise:
        endings.append(otherwise)
    key = "report.session.all-in" if plan.all_in else "report.session"
    return Remark(key, bankroll=decimal(plan.bankroll), endings=endings)
