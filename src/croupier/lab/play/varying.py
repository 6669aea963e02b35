"""`--vary`: the plans for each combination of some settings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeAlias

from croupier.lab.play.outcomes import Bias
from croupier.lab.play.plan import MOST_SPINS, Options, Plan, amount, make_plans
from croupier.lab.ranges import whole
from croupier.lab.systems.loading import Named
from croupier.lab.systems.settings import Number, read_number
from croupier.rules.money import short
from croupier.rules.refusal import Refusal
from croupier.text import quoted

# Each name with its values, which may be one text such as "110,130,160".
Vary: TypeAlias = Mapping[str, Iterable[Number | str] | str]

MOST_NAMES, MOST_RUNS = 2, 400
# Any other name is one that `--set` takes.
OPTIONS = ("unit", "bankroll", "goal", "stop-loss", "spins", "max-bet")


class Setting(NamedTuple):
    """A plan, and the value that it has for each name that is varied."""

    plan: Plan
    varied: dict[str, int | float]


def settings_for(systems: Sequence[Named], vary: Vary, bias: Bias | None, options: Options) -> Iterator[Setting]:
    """Each system at each combination of the values. The first name changes slowest, and the system fastest."""
    if len(vary) > MOST_NAMES:
        raise Refusal("bad_vary.names", most=MOST_NAMES)
    values = {name: _values(name, given) for name, given in vary.items()}
    if (runs := len(systems) * prod(map(len, values.values()))) > MOST_RUNS:
        raise Refusal("bad_vary.runs", count=runs, most=MOST_RUNS)
    for combination in product(*values.values()):
        varied = dict(zip(values, combination, strict=True))
        changed: Any = {**options, "set": dict(options.get("set") or {})}
        for name, value in varied.items():
            if option := option_named(name):
                changed[option.replace("-", "_")] = value
            else:
                changed["set"][name] = value
        try:
            plans = make_plans(systems, bias, **changed)
        except Refusal as refusal:
            if refusal.code == "unknown_setting" and refusal.details["name"] in vary:
                names = [*OPTIONS, *refusal.details["names"]]
                raise Refusal("unknown_setting.varied", name=refusal.details["name"], names=names) from None
            raise
        yield from (Setting(plan, varied) for plan in plans)


def option_named(name: str) -> str | None:
    """The option that a varied name stands for, as the command line spells it, if it stands for one."""
    spelt = name.removeprefix("--").replace("_", "-")
    return spelt if spelt in OPTIONS else None


def _values(name: str, given: Any) -> list[int | float]:
    if isinstance(given, str):
        given = [text for text in given.replace(";", ",").split(",") if text.strip()]
    values = []
    for value in given if isinstance(given, Iterable) else [given]:
        values.append(_value(name, value))
        if len(values) > MOST_RUNS:
            raise Refusal("bad_vary.values", name=quoted(name), most=MOST_RUNS)
    if not values:
        raise Refusal("bad_vary.values", name=quoted(name), most=MOST_RUNS)
    return list(dict.fromkeys(values))


def _value(name: str, value: Any) -> int | float:
    option = option_named(name)
    if option == "spins":
        return whole(read_number(name, value), "--spins", 1, MOST_SPINS)
    return read_number(name, short(amount(value, f"--{option}")) if option else value)
