"""Turns a system into source that Numba can compile.

Numba is not given the user's own functions, because it would let integers overflow in silence and would freeze outer
values into its cache. The translation checks its arithmetic, and its text and constants are its whole meaning. That a
system translates also proves that it depends on nothing but its state and what it is shown.
"""

import inspect
from dataclasses import dataclass
from functools import lru_cache

from croupier.lab.compiler import memory as m
from croupier.lab.compiler.translator.statements import translated
from croupier.lab.compiler.translator.values import Module, Role, Unfit
from croupier.lab.systems.definition import METHODS, Definition
from croupier.lab.systems.source import Untranslatable
from croupier.lab.systems.strategy import Strategy

_HOOKS = ("__getattribute__", "__setattr__")


@dataclass(frozen=True, slots=True)
class Translation:
    """What a system was found to do, or may do if there is an `obstacle` to translating it.

    `source` defines `restart`, `at_start` and each of the system's methods. A steps file needs none. The constants
    in `pool` belong in the memory from POOL on, and `texts` are those that it numbers, in order.
    """

    reads_bankroll: bool = True
    reads_peak: bool = True
    measures_peak: bool = True
    """Whether it does more with the peak than to ask, after a spin, if the bankroll is under, at or over it."""
    throws_dice: bool = True
    stops: bool = True
    shown: bool = True
    """Whether it must be shown the bankroll and the peak."""
    obstacle: str | None = None
    source: str = ""
    pool: tuple[int, ...] = ()
    texts: tuple[str, ...] = ("",)


@lru_cache(64)
def translation_of(system: Strategy) -> Translation:
    return translate(system)


def translate(system: Strategy) -> Translation:
    if not isinstance(system, Definition):
        traits = system.traits
        return Translation(traits.reads_bankroll, traits.reads_peak, traits.measures_peak, traits.throws_dice)
    try:
        if any(name in vars(base) for base in system.system.__mro__[:-1] for name in _HOOKS):
            raise Untranslatable("it changes how attributes are read or set")
        numbers = [item for value in system.starting.values() for item in (value if type(value) is list else [value])]
        if not all(isinstance(number, int) for number in numbers):
            raise Untranslatable("its state holds more than whole numbers and lists of them")
        if any(map(system.has, ("begin", "restart", "stop"))):
            raise Untranslatable("it has a begin, a restart or a stop of its own")
        if len(system.fields) > m.MOST_FIELDS or len(system.lists) > m.MOST_LISTS:
            raise Untranslatable(f"its state has over {m.MOST_FIELDS:,} parts, or over {m.MOST_LISTS} lists")
        # What becomes of each list is learnt on the way, and changes what has been written by then.
        found: list[set[str]] = [set(), set(), set()]
        while True:
            module = _written(Module(system, set(found[0]), set(found[1]), set(found[2])))
            if found == (found := [module.loose, module.resized, module.refilled]):
                break
        source = "\n".join([*module.lines, ""])
        compile(source, "translation", "exec")
    except Untranslatable as obstacle:
        return Translation(obstacle=str(obstacle))
    except (Unfit, OverflowError, TypeError, ValueError):
        return Translation(
            obstacle="one of its constants, or its state, is of a size or a sort that cannot be compiled"
        )
    except (RecursionError, SyntaxError):
        return Translation(obstacle="it is nested too deeply")
    return Translation(
        reads_bankroll=module.money_reads > 0,
        reads_peak="table.peak" in module.read,
        measures_peak=module.gap_reads > 0,
        throws_dice="table.random" in module.read,
        shown=bool({"table.bankroll", "table.peak"} & module.read),
        stops="self.stop" in module.read,
        source=source,
        pool=tuple(module.pool),
        texts=tuple(module.texts),
    )


def _written(module: Module) -> Module:
    definition = module.definition
    calls = {method: _call_of(module, method) for method in METHODS if definition.has(method)}
    restart, same = ["pass"], ["True"]
    for name, start in definition.starting.items():
        if isinstance(start, list):
            home, header = module.home(name), module.header(tuple(start))
            restart.append(f"refill(memory, {home}, {header}, {len(start)})")
            restart += [f"memory[{module.place(name)}] = {m.SEQUENCE + home}"] * (name in module.loose)
            same.append(f"same_items(memory, {home}, {header})")
        else:
            restart.append(f"memory[{module.place(name)}] = {module.word(int(start))}")
            same.append(f"memory[{module.place(name)}] == {start}")
    _define(module, "restart", restart)
    _define(module, "start", ["restart(memory)"])
    _define(module, "at_start", [f"return {' and '.join(same)}"])
    emptying = [f"memory[{m.TOP}] = ARENA"] * ("arena" in module.read or bool(module.loose))
    # Each loose list is first copied aside, since it may now be another's home.
    loose = [(module.place(name), module.home(name)) for name in sorted(module.loose)]
    going_home = [f"{move}(memory, {place}, {home})" for move in ("set_aside", "bring_home") for place, home in loose]
    for method in METHODS:
        if method not in calls:
            _define(module, method, ["return 0"])
        elif method in ("stake", "bets"):
            _define(module, method, [*emptying, f"return {calls[method]}"])
        else:
            _define(module, method, [*emptying, f"require({calls[method]} == {m.NONE})", *going_home])
    return module


def _call_of(module: Module, method: str) -> str:
    function = module.definition.method(method)
    names = list(inspect.signature(function, follow_wrapped=False).parameters)
    if not len(names) == function.__code__.co_argcount == len(METHODS[method]):
        raise Untranslatable(f"{method} has parameters of its own")
    roles = dict(zip(names, map(Role, METHODS[method]), strict=True))
    name, _ = translated(module, function, roles, {}, pure=method in ("stake", "bets"), offers=method == "bets")
    return f"{name}({_parameters(method)})"


def _parameters(method: str) -> str:
    return "memory, offers" if method == "bets" else "memory"


def _define(module: Module, name: str, lines: list[str]) -> None:
    module.lines += ["@inlined", f"def {name}({_parameters(name)}):", *(f"    {line}" for line in lines)]
