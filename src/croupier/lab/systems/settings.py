"""`--set` and `--line`, which change the values that a system starts with."""

import difflib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Integral
from typing import TypeAlias

from croupier.lab.systems.format import LONGEST_LIST
from croupier.lab.systems.strategy import Strategy
from croupier.rules.refusal import Refusal
from croupier.text import quoted

Number: TypeAlias = int | float | Decimal | Fraction

_TRUTHS = {"true": 1, "false": 0}


def with_line(systems: list[Strategy], line: str | Sequence[int] | None) -> list[Strategy]:
    """Give a starting line to each system that keeps one."""
    if line is None:
        return systems
    lined = [each for each in systems if isinstance(each.settings.get("line"), list)]
    if not lined:
        raise Refusal("no_line")
    words = re.findall(r"[^,;\s]+", line) if isinstance(line, str) else [str(number) for number in line]
    if not 0 < len(words) <= LONGEST_LIST or not all(re.fullmatch("0*[1-9][0-9]{0,11}", word) for word in words):
        raise Refusal("not_a_line", line=quoted(",".join(words)))
    return [each.with_settings({"line": [int(word) for word in words]}) if each in lined else each for each in systems]


def with_numbers(systems: list[Strategy], numbers: Mapping[str, Number | str]) -> list[Strategy]:
    """Give each number to the systems whose state has a number of that name. At least one of them must."""
    known = list(dict.fromkeys(name for system in systems for name in _numbers_of(system)))
    for name in numbers:
        if name not in known:
            if close := difflib.get_close_matches(str(name)[:80], known, 1):
                raise Refusal("unknown_setting.misspelt", name=quoted(str(name)), nearest=close[0], names=known)
            if known:
                raise Refusal("unknown_setting", name=quoted(str(name)), names=known)
            raise Refusal("unknown_setting.none", name=quoted(str(name)), names=known)
    changed = []
    for system in systems:
        old = _numbers_of(system)
        new = {name: _like(old[name], read_number(name, value)) for name, value in numbers.items() if name in old}
        changed.append(system.with_settings(new) if new else system)
    return changed


def read_number(name: str, value: object) -> int | float:
    """The number given for a name, as an `int` if it is whole."""
    if isinstance(value, Integral):
        return int(value)
    text = str(value).strip().lower()
    if re.fullmatch("[-+]?[0-9]{1,30}", text) or text in _TRUTHS:
        return int(_TRUTHS.get(text, text))
    with suppress(ValueError, ArithmeticError):
        if isfinite(number := float(Fraction(text) if "/" in text else text)):
            return int(number) if number.is_integer() else number
    raise Refusal("not_a_number.in_setting", name=quoted(name), value=quoted(str(value)))


def _numbers_of(system: Strategy) -> dict[str, Number]:
    return {name: value for name, value in system.settings.items() if isinstance(value, Number)}


def _like(old: Number, new: int | float) -> Number:
    """The new value in the type of the old one, if that type can hold it."""
    if isinstance(old, bool):
        return bool(new) if new in (0, 1) else new
    return new if isinstance(old, int) else type(old)(str(new))
