"""Steps files, the systems that need no Python: reading one, checking its keys, and writing it."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

import tomli_w

from croupier.rules.house_file import read_toml
from croupier.rules.refusal import Refusal
from croupier.text import decoded, inert, is_control, quoted

FORMAT, MOST_STEPS, LARGEST_FILE = 1, 100, 64 * 1024
RESTARTS = ("new-high", "recovered")
WAYS = ("first", "next", "back", "same", "stop")
_KEYS = ("format", "title", "notes", "restart", "step")
_OPTIONS = ("house", "unit", "bankroll", "goal", "stop-loss", "spins", "max-bet")


@dataclass(frozen=True, slots=True)
class WrittenStep:
    """A step as its file has it. `won`, `lost` and `even` are each a step's number from 1, or one of `WAYS`."""

    bet: str
    wait: str | None = None
    won: int | str = "first"
    lost: int | str = "next"
    even: int | str = "same"


@dataclass(frozen=True, slots=True)
class Steps:
    """A steps file. Its bets are still text, since their meaning depends on the house."""

    name: str
    title: str
    notes: tuple[str, ...]
    restart: str | None
    steps: tuple[WrittenStep, ...]


def read_steps(name: str, source: bytes | str | Mapping[str, Any]) -> Steps:
    """A system from the text of a steps file, or from its keys. Reports call it by `name`.

    >>> read_steps("mine", {"step": [{"bet": "1 on red"}, {"bet": "2 on red", "lost": "stop"}]}).steps[1].lost
    'stop'
    """
    name = inert(name)
    keys = source if isinstance(source, Mapping) else _parsed(name, source)
    version = keys.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise steps_mistake(name, f"it must be the whole number {FORMAT}", "format")
    if version > FORMAT:
        problem = f"this file is from a later version of Croupier; this one reads format {FORMAT}"
        raise steps_mistake(name, problem, "format")
    _check_keys(name, keys, _KEYS)
    notes, steps = keys.get("notes", []), keys.get("step")
    if not isinstance(notes, list | tuple) or len(notes) > 20:
        raise steps_mistake(name, 'it must be a list of at most 20 sentences, as in ["One.", "Two."]', "notes")
    if not isinstance(steps, list | tuple) or not steps or not all(isinstance(step, Mapping) for step in steps):
        raise steps_mistake(name, 'each step starts with the line [[step]], and has a bet such as "1 on red"', "step")
    if len(steps) > MOST_STEPS:
        raise steps_mistake(name, f"there can be at most {MOST_STEPS} steps", "step")
    restart = _word(keys.get("restart"))
    if restart not in (*RESTARTS, "never", None):
        raise steps_mistake(name, f'"{quoted(str(restart))}" is not known; use "new-high" or "recovered"', "restart")
    return Steps(
        name,
        _text(name, keys["title"], "title", 80) if "title" in keys else "",
        tuple(_text(name, note, "notes", 500) for note in notes),
        None if restart == "never" else restart,
        tuple(_step(name, step, number, len(steps)) for number, step in enumerate(steps, 1)),
    )


def steps_keys(steps: Steps) -> dict[str, Any]:
    """The keys that `read_steps` reads back, in JSON's types. Those at their defaults are left out."""
    usual = asdict(WrittenStep(""))
    written = [{key: value for key, value in asdict(step).items() if value != usual[key]} for step in steps.steps]
    keys = {"format": FORMAT, "title": steps.title, "notes": [*steps.notes], "restart": steps.restart, "step": written}
    return {key: value for key, value in keys.items() if value}


def write_steps(steps: Steps) -> str:
    keys = steps_keys(steps)
    written = ["[[step]]\n" + tomli_w.dumps(step) for step in keys.pop("step")]
    return "\n".join([tomli_w.dumps(keys), *written])


def steps_mistake(file: str, problem: str | Refusal, key: str = "", step: int = 0) -> Refusal:
    details: dict[str, str | int] = problem.details | {"cause": problem.code} if isinstance(problem, Refusal) else {}
    details |= {"file": file, "problem": str(problem) + ("" if str(problem).endswith((".", "?")) else ".")}
    details |= ({"key": quoted(key)} if key else {}) | ({"step": step} if step else {})
    wording = "{file}" + ", step {step}" * bool(step) + ", {key}" * bool(key) + ": {problem}"
    return Refusal("steps_file", wording, **details)


def _parsed(name: str, source: bytes | str) -> dict[str, Any]:
    if len(source) > LARGEST_FILE:
        raise steps_mistake(name, f"a steps file can be at most {LARGEST_FILE // 1024} kB")
    try:
        return read_toml(source if isinstance(source, str) else decoded(source))
    except (ValueError, RecursionError, ArithmeticError) as error:
        advice = 'Text goes in straight quotes, as in bet = "1 on red", and each step starts with [[step]].'
        if "overwrite" in str(error):
            advice = 'Each step starts with [[step]], and has its bets on one line, as in bet = "1 on red; 1 on odd".'
        raise steps_mistake(name, f"it is not valid TOML: {str(error).removesuffix('.')}. {advice}") from None


def _step(name: str, keys: Mapping[str, Any], number: int, count: int) -> WrittenStep:
    _check_keys(name, keys, [field.name for field in fields(WrittenStep)], number)
    bet, wait = keys.get("bet"), keys.get("wait")
    if not isinstance(bet, str) or not bet.strip():
        raise steps_mistake(name, 'every step needs a bet in quotes, such as "1 on red; 1 on odd"', "bet", number)
    if not isinstance(wait, str | None):
        raise steps_mistake(name, 'it must be a count and a bet in quotes, such as "3 black"', "wait", number)
    ways = {key: _word(keys[key]) for key in ("won", "lost", "even") if key in keys}
    for key, way in ways.items():
        if way not in WAYS and not (type(way) is int and 1 <= way <= count):
            words = ", ".join(f'"{each}"' for each in WAYS)
            problem = f"{quoted(repr(way))} leads nowhere; use a step's number, from 1 to {count}, or one of {words}"
            raise steps_mistake(name, problem, key, number)
    return WrittenStep(bet, wait, **ways)


def _word(value: Any) -> Any:
    """A word in any case, or a number in quotes or out of them."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower().replace(" ", "-")
    return int(word) if word.isdecimal() and len(word) < 9 else word


def _check_keys(name: str, keys: Mapping[str, Any], known: Collection[str], step: int = 0) -> None:
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(str(key)[:40].lower(), known, 1, 0.5)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(known)}"
            advice = "move it above the first [[step]]" if step and key in _KEYS else advice
            option = str(key).lower().replace("_", "-")
            advice = f"it is an option of the command, --{option}" if option in _OPTIONS else advice
            raise steps_mistake(name, f"there is no such key; {advice}", str(key), step)


def _text(name: str, value: Any, key: str, longest: int) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if not 0 < len(text) <= longest or any(map(is_control, text)):
        raise steps_mistake(name, f"it must be plain text in quotes, of 1 to {longest} characters", key)
    return text
