"""Steps files, the systems that need no Python: reading one, checking its keys, and writing it.

docs/steps-files.md describes the format. What is read here does not depend on the house, so bets stay as text until
`stepping.py` plays them.
"""

import difflib
import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from croupier.lab.systems.moving import LATER_BETS
from croupier.lab.systems.step_rules import (
    HIGHEST_LEVEL,
    RESULTS,
    WAYS,
    Condition,
    Part,
    bad_value,
    read_condition,
    read_move,
    written_move,
)
from croupier.remark import Remark
from croupier.rules.house_file import read_toml, toml_problem
from croupier.rules.refusal import Refusal
from croupier.rules.vocabulary import plain
from croupier.text import decoded, inert, is_control, quoted

FORMAT, MOST_STEPS, MOST_RULES, MOST_CONDITIONS, LARGEST_FILE = 2, 100, 25, 10, 64 * 1024
RESTARTS = ("new-high", "recovered")
NOTHING = "nothing"

_KEYS = ("format", "title", "notes", "restart", "level", "rules", "step")
_STEP_KEYS = ("bet", "per_level", "wait", "rules", *RESULTS)
_OPTIONS = ("house", "unit", "bankroll", "goal", "stop-loss", "spins", "max-bet")
_USUAL_MOVES = {"won": "first", "lost": "next", "even": "same"}


@dataclass(frozen=True, slots=True)
class WrittenRule:
    """A rule as its file has it: conditions that must all hold, and the move to make then."""

    conditions: tuple[Condition, ...]
    move: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class WrittenStep:
    """A step as its file has it. `won`, `lost` and `even` are the moves to make if no rule holds."""

    bet: str
    per_level: str | None
    wait: str | None
    rules: tuple[WrittenRule, ...]
    won: tuple[Part, ...]
    lost: tuple[Part, ...]
    even: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Steps:
    """A whole steps file. Reports call it by `name`."""

    name: str
    title: str
    notes: tuple[str, ...]
    restart: str | None
    level: int
    rules: tuple[WrittenRule, ...]
    steps: tuple[WrittenStep, ...]


def read_steps(name: str, source: bytes | str | Mapping[str, Any]) -> Steps:
    """A system from the text of a steps file, or from its keys.

    >>> read_steps("mine", {"step": [{"bet": "1 on red"}, {"bet": "2 on red", "lost": "stop"}]}).steps[1].lost
    (Part(word='stop', number=0),)
    """
    name = inert(name)
    keys = source if isinstance(source, Mapping) else _parsed(name, source)
    with mistakes_in(name, "format"):
        version = _whole_number(keys.get("format", FORMAT), Remark("steps.format", latest=FORMAT))
        if version > FORMAT:
            raise bad_value(Remark("steps.later-format", latest=FORMAT))
    _check_keys(name, keys, _KEYS)
    with mistakes_in(name, "step"):
        steps = _tables(keys.get("step"), Remark("steps.steps", most=MOST_STEPS), range(1, MOST_STEPS + 1))
    with mistakes_in(name, "title"):
        title = _text(keys["title"], 80) if "title" in keys else ""
    with mistakes_in(name, "notes"):
        notes = _notes(keys.get("notes", []))
    with mistakes_in(name, "restart"):
        restart = _restart(keys.get("restart", "never"))
    with mistakes_in(name, "level"):
        level = starting_level(keys.get("level", 1))
    with mistakes_in(name, "rules"):
        rules = _rules(keys.get("rules", []), len(steps))
    read = tuple(_step(name, step, number, len(steps)) for number, step in enumerate(steps, 1))
    return Steps(name, title, notes, restart, level, rules, read)


def starting_level(value: Any) -> int:
    return _whole_number(value, Remark("steps.level", most=HIGHEST_LEVEL), HIGHEST_LEVEL)


def steps_keys(steps: Steps) -> dict[str, Any]:
    """The keys that `read_steps` reads back, in JSON's types. Those at their defaults are left out."""
    keys = {
        "format": 1 if _fits_format_1(steps) else FORMAT,
        "title": steps.title,
        "notes": list(steps.notes),
        "restart": steps.restart,
        "level": steps.level if steps.level > 1 else None,
        "rules": list(map(_rule_keys, steps.rules)),
        "step": list(map(_step_keys, steps.steps)),
    }
    return {key: value for key, value in keys.items() if value}


def write_steps(steps: Steps) -> str:
    """The text of the file, with each rule on a line of its own."""
    keys = steps_keys(steps)
    written = [f"[[step]]\n{_lines(step)}" for step in keys.pop("step")]
    return "\n".join([_lines(keys), *written])


def steps_mistake(file: str, problem: str | Refusal, key: str = "", step: int = 0) -> Refusal:
    """The refusal of a steps file, which names the step and the key where there is one."""
    details: dict[str, Any] = {"file": file, "problem": problem}
    if isinstance(problem, Refusal):
        details |= {"problem": problem.remark, "cause": problem.code}
    if step:
        return Refusal("steps_file.in-step", **details, key=quoted(key), step=step)
    if key:
        return Refusal("steps_file.at-key", **details, key=quoted(key))
    return Refusal("steps_file", **details)


@contextmanager
def mistakes_in(file: str, key: str, step: int = 0) -> Iterator[None]:
    """A context in which every refusal is a mistake at this key of the file."""
    try:
        yield
    except Refusal as refusal:
        raise steps_mistake(file, refusal, key, step) from None


def _parsed(name: str, source: bytes | str) -> dict[str, Any]:
    if len(source) > LARGEST_FILE:
        raise steps_mistake(name, Remark("steps.too-large", limit=LARGEST_FILE // 1024))
    try:
        return read_toml(source if isinstance(source, str) else decoded(source))
    except (ValueError, RecursionError, ArithmeticError) as error:
        if "overwrite" in str(error):
            raise steps_mistake(name, Remark("steps.key-twice", problem=toml_problem(error))) from None
        raise steps_mistake(name, Remark("steps.not-toml", problem=toml_problem(error))) from None


def _step(name: str, keys: Mapping[str, Any], number: int, count: int) -> WrittenStep:
    _check_keys(name, keys, _STEP_KEYS, number)
    slips: dict[str, Any] = {"bet": keys.get("bet", ""), "per_level": keys.get("per_level")}
    for key, slip in slips.items():
        if not (isinstance(slip, str) and slip.strip()) and (key == "bet" or slip is not None):
            raise steps_mistake(name, Remark("steps.bet"), key, number)
    if slips["bet"].strip().lower() == NOTHING:
        slips["bet"] = NOTHING
    if not isinstance(wait := keys.get("wait"), str | None):
        raise steps_mistake(name, Remark("steps.wait"), "wait", number)
    with mistakes_in(name, "rules", number):
        rules = _rules(keys.get("rules", []), count)
    moves = {}
    for key, usual in _USUAL_MOVES.items():
        with mistakes_in(name, key, number):
            moves[key] = read_move(keys.get(key, usual), count)
    return WrittenStep(slips["bet"], slips["per_level"], wait, rules, moves["won"], moves["lost"], moves["even"])


def _rules(value: Any, steps: int) -> tuple[WrittenRule, ...]:
    listed = [value] if isinstance(value, Mapping) else value
    rules = []
    for keys in _tables(listed, Remark("steps.rules", most=MOST_RULES), range(MOST_RULES + 1)):
        if "then" not in keys or not keys.keys() <= {"if", "then"}:
            raise bad_value(Remark("steps.rule"))
        conditions = keys.get("if", [])
        conditions = conditions if isinstance(conditions, list | tuple) else [conditions]
        if len(conditions) > MOST_CONDITIONS:
            raise bad_value(Remark("steps.many-conditions", most=MOST_CONDITIONS))
        rules.append(WrittenRule(tuple(map(read_condition, conditions)), read_move(keys["then"], steps)))
    return tuple(rules)


def _tables(value: Any, problem: Remark, counts: range) -> Collection[Mapping[str, Any]]:
    if isinstance(value, list | tuple) and len(value) in counts and all(isinstance(each, Mapping) for each in value):
        return value
    raise bad_value(problem)


def _whole_number(value: Any, problem: Remark, most: int = HIGHEST_LEVEL) -> int:
    """A number from 1 up, in quotes or out of them."""
    if type(value) in (int, str) and re.fullmatch(" *[0-9]{1,10} *", str(value)) and 1 <= int(value) <= most:
        return int(value)
    raise bad_value(problem)


def _restart(value: Any) -> str | None:
    word = str(value).strip().lower().replace(" ", "-")
    if value is None or word == "never":
        return None
    if word not in RESTARTS:
        raise bad_value(Remark("steps.restart", text=quoted(str(value))))
    return word


def _notes(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) > 20:
        raise bad_value(Remark("steps.notes", most=20))
    return tuple(_text(note, 500) for note in value)


def _text(value: Any, longest: int) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if not 0 < len(text) <= longest or any(map(is_control, text)):
        raise bad_value(Remark("steps.text", most=longest))
    return text


def _check_keys(name: str, keys: Mapping[str, Any], known: Collection[str], step: int = 0) -> None:
    for key in map(str, keys):
        if key in known:
            continue
        if (option := key.lower().replace("_", "-")) in _OPTIONS:
            problem = Remark("steps.key-is-option", option=f"--{option}")
        elif step and key in _KEYS:
            problem = Remark("steps.key-of-file")
        elif close := difflib.get_close_matches(key[:40].lower(), known, 1, 0.5):
            problem = Remark("steps.perhaps", problem=Remark("steps.no-key"), nearest=close[0])
        else:
            problem = Remark("steps.one-of", problem=Remark("steps.no-key"), known=list(known))
        raise steps_mistake(name, problem, key, step)


def _fits_format_1(steps: Steps) -> bool:
    """Whether the file needs nothing of format 2, so that it can be shared with people who have an older Croupier."""

    def fits(step: WrittenStep) -> bool:
        is_simple = all(len(move) == 1 and move[0].word in ("step", *WAYS) for move in (step.won, step.lost, step.even))
        has_later_bet = step.bet == NOTHING or LATER_BETS.search(plain(f"{step.bet} {step.wait}"))
        return is_simple and not (step.per_level or step.rules or has_later_bet)

    return steps.level == 1 and not steps.rules and all(map(fits, steps.steps))


def _step_keys(step: WrittenStep) -> dict[str, Any]:
    keys = {"bet": step.bet, "per_level": step.per_level, "wait": step.wait, "rules": list(map(_rule_keys, step.rules))}
    moves = {key: written_move(getattr(step, key)) for key in RESULTS}
    return {key: value for key, value in (keys | moves).items() if value and value != _USUAL_MOVES.get(key)}


def _rule_keys(rule: WrittenRule) -> dict[str, Any]:
    conditions = list(map(str, rule.conditions))
    keys = {"if": conditions[0] if len(conditions) == 1 else conditions, "then": written_move(rule.move)}
    return {key: value for key, value in keys.items() if value}


def _lines(keys: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in keys.items())


def _toml(value: Any) -> str:
    """A value in TOML, which writes numbers, texts and lists of them as JSON does."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list) and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {_toml(each)},\n" for each in value) + "]"
    return json.dumps(value, ensure_ascii=False)
