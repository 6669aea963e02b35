"""Steps files as the page's editor holds them: each step's chips by position, and all else in its parts."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from math import gcd
from pathlib import Path

from croupier.lab.questions.answers import (
    BuiltIn,
    Drawn,
    DrawnSteps,
    MovePart,
    Step,
    StepBet,
    StepCondition,
    StepRule,
    StepsFile,
    StepWait,
)
from croupier.lab.questions.asked import Asked, titled
from croupier.lab.questions.minimums import least_multiple, stakes_of, unit_in
from croupier.lab.systems.loading import BEST, built_ins
from croupier.lab.systems.moving import LONGEST_WINDOW, MOVING, RANKED_KINDS
from croupier.lab.systems.step_bets import read_bet, read_hits, read_wait
from croupier.lab.systems.step_rules import MOST_PARTS, Condition, Part
from croupier.lab.systems.stepping import Stepping
from croupier.lab.systems.steps import (
    LARGEST_FILE,
    MOST_CONDITIONS,
    MOST_RULES,
    MOST_STEPS,
    NOTHING,
    Steps,
    WrittenRule,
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
from croupier.text import decoded, is_control

_ONE = 100
_GALLERY = Path(__file__).with_name("gallery.toml")
# This matches each of TOML's four kinds of string, so that a # inside one is passed over, or else a comment.
_STRING_OR_COMMENT = re.compile(r'''"""(?s:\\.|[^\\])*?"""|\'{3}(?s:.)*?\'{3}|"(?:\\.|[^"\\\n])*"|\'.*?\'|#(.*)''')


def built_in() -> BuiltIn:
    """The systems to choose from, with the `keys` of those that can be edited, and what a step may hold."""
    return {
        "systems": [
            {
                "name": each.name,
                "takes_bet": each.kind == "stake",
                "needs_goal": each.name in ("bold", BEST),
                "keys": steps_keys(read_steps(each.name, each.text)) if each.kind == "steps" else None,
            }
            for each in built_ins()
        ],
        "gallery": tomllib.loads(_GALLERY.read_text("utf-8")),
        "moving": {name: bet.chips for name, bet in MOVING.items()},
        "ranked": list(RANKED_KINDS),
        "most": {
            "steps": MOST_STEPS,
            "rules": MOST_RULES,
            "conditions": MOST_CONDITIONS,
            "parts": MOST_PARTS,
            "spins": LONGEST_WINDOW,
            "bytes": LARGEST_FILE,
        },
    }


def drawing(asked: Asked) -> Drawn:
    question, house = asked.question, asked.house
    if "slip" in question:
        stakes = place(house, read_slip(house, question["slip"]))
        unit = _unit_of(stakes.values(), house)
        slip = "; ".join(f"{stake // unit} on {position}" for position, stake in stakes.items())
        return {"drawing": _drawn(read_steps("", {"step": [{"bet": slip}]}), house), "unit": written(unit)}
    steps = read_steps(question["name"], question.get("keys", asked.upload))
    drawn = _drawn(steps, house)
    if "keys" not in question:
        drawn["comments"] = [text.strip() for text in _STRING_OR_COMMENT.findall(decoded(asked.upload)) if text.strip()]
    if worth := unit_in(question.get("fit_to", "")):
        times = least_multiple(house, worth, stakes_of(steps, house))
        for step in drawn["steps"]:
            for bet in (*step["bets"], *(step["per_level"] or ())):
                bet["units"] *= times
    return {"drawing": drawn, "unit": None}


def steps_file(asked: Asked) -> StepsFile:
    """The file of a drawn system. Any comments go at its top, since the steps that they stood by may have changed."""
    steps = titled(asked.question["keys"])
    comments = ("".join(" " if is_control(each) else each for each in text) for text in asked.question["comments"])
    return {"name": steps.name, "text": "".join(f"# {text}\n" for text in comments) + write_steps(steps)}


def _unit_of(stakes: Iterable[Cents], house: HouseRules) -> Cents:
    """The unit to count a slip in: at most 1 where the house takes a bet of 1, and else the largest that fits."""
    takes_one = _ONE % house.smallest_chip == 0 and all(limit.minimum <= _ONE for limit in house.limits.values())
    return gcd(_ONE, *stakes) if takes_one else gcd(*stakes)


def _drawn(steps: Steps, house: HouseRules) -> DrawnSteps:
    Stepping(steps, house)  # This refuses any mistake, naming its step and key.
    return {
        "title": steps.title,
        "notes": list(steps.notes),
        "comments": [],
        "restart": steps.restart,
        "level": steps.level,
        "rules": [_rule(rule, house) for rule in steps.rules],
        "steps": [_step(step, house) for step in steps.steps],
    }


def _step(step: WrittenStep, house: HouseRules) -> Step:
    return {
        "bets": _bets(step.bet, house),
        "watches": step.bet == NOTHING,
        "per_level": None if step.per_level is None else _bets(step.per_level, house),
        "wait": None if step.wait is None else _wait(step.wait, house),
        "rules": [_rule(rule, house) for rule in step.rules],
        "won": _move(step.won),
        "lost": _move(step.lost),
        "even": _move(step.even),
    }


def _bets(slip: str, house: HouseRules) -> list[StepBet]:
    units: Counter[str] = Counter()
    for entry in read_bet(house, slip):
        units[entry.name] += entry.units
    return [{"name": name, "units": count} for name, count in units.items()]


def _rule(rule: WrittenRule, house: HouseRules) -> StepRule:
    return {"conditions": [_condition(each, house) for each in rule.conditions], "move": _move(rule.move)}


def _condition(condition: Condition, house: HouseRules) -> StepCondition:
    hits = read_hits(house, condition.bets) if condition.bets else []
    bets = [bet if isinstance(bet, str) else bet.name for bet in hits]
    return {"word": condition.word, "negated": condition.negated, "number": condition.number, "bets": bets}


def _move(parts: Iterable[Part]) -> list[MovePart]:
    return [{"word": word, "number": number} for word, number in parts]


def _wait(text: str, house: HouseRules) -> StepWait:
    wait = read_wait(house, text)
    bet = wait.name if wait.moving or wait.name in house.layout else parts_of_wait(text, "wait")[2]
    return {"length": wait.length, "negated": wait.negated, "bet": bet}
