"""Figures and plans as a reader would say them."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor, log10

from croupier.lab.play.plan import Plan
from croupier.rules.layout import Kind
from croupier.rules.money import Cents
from croupier.text import counted, share

_ZERO_RULES = {"lose": "loses", "half": "loses half", "prison": "goes to prison"}


def money(amount: float | Decimal) -> str:
    return f"{amount:z,.2f}"


def rounded(amount: float | Decimal) -> str:
    """Without the decimals if there are none."""
    return money(amount).removesuffix(".00")


def cents(amount: Cents) -> str:
    return rounded(Decimal(amount) / 100)


def percent(chance: float) -> str:
    """With the digits that it takes to tell a rare thing from never, and a near certainty from always."""
    rarer = min(chance, 1 - chance)
    if chance <= 0 or rarer < 1e-12 < chance:
        return f"{chance:.0%}"
    if rarer < 1e-6:
        return "under 0.0001%" if chance < 0.5 else "over 99.9999%"
    return f"{chance:.{max(1 - floor(log10(rarer * 100)), 1)}%}"


def edge(fraction: Fraction) -> str:
    """An edge that is weighted by the stakes is seldom a fraction worth reading."""
    return share(fraction) if fraction.denominator < 10_000 else f"{float(fraction):.2%}"


def listing(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def terms(plans: Sequence[Plan], spins: int | None, otherwise: str | None = None) -> str:
    """Everything that decides a session but the systems. It ends after `spins`, or `otherwise`."""
    plan, house = plans[0], plans[0].house
    rule = plan.unit.choice if house.zero == "choice" else house.zero
    on_even_chance = any(house.layout[name].kind is Kind.EVEN_CHANCE for each in plans for name in each.unit.stakes)
    zero = f"; on zero an even chance {_ZERO_RULES[rule]}" if on_even_chance and house.wheel.zeros else ""
    sentences = [f"House: {house.name}, {house.wheel} wheel{zero}."]
    staking, choosing = ([each.unit for each in plans if each.system.chooses == kind] for kind in (False, True))
    at_most = "restarts the system" if plan.restarts else "is cut to that"
    if staking:
        sentences.append(f"One unit is {staking[0].text}. A stake over {counted(staking[0].cap, 'unit')} {at_most}.")
    if choosing:
        opening = "Where a system chooses its bets, one" if staking else "One"
        sentences.append(f"{opening} unit is {choosing[0].text}, and a bet over its maximum {at_most}.")
    if plan.all_in:
        sentences.append("A stake over the bankroll goes all in.")
    if wait := plan.wait.length:
        name = plan.wait.name
        run = f"{counted(wait, 'spin')} without {name}" if plan.wait.negated else f"{name} {counted(wait, 'time')}"
        sentences.append(f"Betting waits for {run} running.")
    at_goal = f"on reaching {cents(plan.goal)}" if plan.goal else None
    at_loss = f"on losing {cents(plan.stop_loss)}" if plan.stop_loss else None
    at_limit = f"after {counted(spins, 'spin')}" if spins else None
    endings = ", ".join(filter(None, (at_goal, at_loss, at_limit, otherwise)))
    short = "not one unit is left" if plan.all_in else "the next stake is more than is left"
    sentences.append(f"A session starts with {cents(plan.bankroll)} and ends {endings}, or in ruin, when {short}.")
    return " ".join(sentences)
