"""Steps files as the page's editor holds them: each step's chips by position, and its wait in parts."""

from collections import Counter
from collections.abc import Iterable
from math import gcd

from croupier.lab.questions.answers import BuiltIn, Drawn, DrawnSteps, Step, StepsFile, StepWait
from croupier.lab.questions.asked import Asked, titled
from croupier.lab.systems.loading import built_ins
from croupier.lab.systems.moving import MOVING
from croupier.lab.systems.step_bets import read_bet, read_wait
from croupier.lab.systems.step_rules import written_move
from croupier.lab.systems.stepping import Stepping
from croupier.lab.systems.steps import (
    LARGEST_FILE,
    MOST_STEPS,
    NOTHING,
    Steps,
    WrittenStep,
    read_steps,
    steps_keys,
    write_steps,
)
from croupier.lab.systems.waits import parts_of_wait
from croupier.rules.house import HouseRules
from croupier.rules.limits import place
from croupier.rules.money import Cents, written
from croupier.rules.notation import read_slip
from croupier.rules.refusal import Refusal

_ONE = 100


def built_in() -> BuiltIn:
    """The systems to choose from, with the `keys` of those that can be edited, and what a step may hold."""
    return {
        "systems": [
            {
                "name": each.name,
                "title": each.title,
                "summary": each.summary,
                "takes_bet": each.kind == "stake",
                "keys": steps_keys(read_steps(each.name, each.text)) if each.kind == "steps" else None,
            }
            for each in built_ins()
        ],
        "moving": {name: bet.chips for name, bet in MOVING.items()},
        "most_steps": MOST_STEPS,
        "steps_bytes": LARGEST_FILE,
    }


def drawing(asked: Asked) -> Drawn:
    question, house = asked.question, asked.house
    if "slip" in question:
        stakes = place(house, read_slip(house, question["slip"]))
        unit = _unit_of(stakes.values(), house)
        slip = "; ".join(f"{stake // unit} on {position}" for position, stake in stakes.items())
        return {"drawing": _drawn(read_steps("", {"step": [{"bet": slip}]}), house), "unit": written(unit)}
    return {"drawing": _drawn(read_steps(question["name"], question.get("keys", asked.upload)), house), "unit": None}


def steps_file(asked: Asked) -> StepsFile:
    steps = titled(asked.question["keys"])
    return {"name": steps.name, "text": write_steps(steps)}


def _unit_of(stakes: Iterable[Cents], house: HouseRules) -> Cents:
    """The unit to count a slip in: at most 1 where the house takes a bet of 1, and else the largest that fits."""
    takes_one = _ONE % house.smallest_chip == 0 and all(limit.minimum <= _ONE for limit in house.limits.values())
    return gcd(_ONE, *stakes) if takes_one else gcd(*stakes)


def _drawn(steps: Steps, house: HouseRules) -> DrawnSteps:
    Stepping(steps, house)  # This refuses any mistake, naming its step and key.
    if (
        steps.rules
        or steps.level > 1
        or any(each.rules or each.per_level or each.bet == NOTHING for each in steps.steps)
    ):
        # A drawing has no place for these, and testing the system without them would mislead.
        raise Refusal("not_drawable")
    drawn = [_step(step, house) for step in steps.steps]
    return {"title": steps.title, "notes": list(steps.notes), "restart": steps.restart, "steps": drawn}


def _step(step: WrittenStep, house: HouseRules) -> Step:
    units: Counter[str] = Counter()
    for entry in read_bet(house, step.bet):
        units[entry.name] += entry.units
    return {
        "bets": [{"name": name, "units": count} for name, count in units.items()],
        "wait": None if step.wait is None else _wait(step.wait, house),
        "won": written_move(step.won),
        "lost": written_move(step.lost),
        "even": written_move(step.even),
    }


def _wait(text: str, house: HouseRules) -> StepWait:
    wait = read_wait(house, text)
    bet = wait.name if wait.moving or wait.name in house.layout else parts_of_wait(text, "wait")[2]
    return {"length": wait.length, "negated": wait.negated, "bet": bet}
