"""Finds a system from its name, its file or its class."""

import difflib
import linecache
import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from string import Template
from types import ModuleType
from typing import Literal, NamedTuple, TypeAlias, cast

from croupier.catalogue import sentence
from croupier.lab.systems.definition import Definition
from croupier.lab.systems.format import System
from croupier.lab.systems.mistakes import mistake, raised_in
from croupier.lab.systems.stepping import Stepping
from croupier.lab.systems.steps import Steps, read_steps
from croupier.lab.systems.strategy import Strategy
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal
from croupier.text import decoded, inert, quoted

Named: TypeAlias = str | os.PathLike[str] | type[System] | Steps

LARGEST_FILE = 256 * 1024
SUFFIXES = (".py", ".toml")
_MODULE_NUMBERS = count()
_FOLDER = Path(__file__).parent / "built_in"
# This built-in system has no file. `play/best` works its bets out for each session's terms.
BEST = "best"
# Each one's file, by its name. The catalogue has its title and summary, which replace $title and $summary there.
BUILT_IN = {
    "flat": "flat.py",
    "martingale": "martingale.py",
    "grand-martingale": "grand_martingale.py",
    "dalembert": "dalembert.py",
    "fibonacci": "fibonacci.py",
    "paroli": "paroli.py",
    "1-3-2-6": "one_three_two_six.py",
    "oscars-grind": "oscars_grind.py",
    "labouchere": "labouchere.py",
    "bold": "bold.py",
    "reverse-labouchere": "reverse_labouchere.py",
    "reverse-dalembert": "reverse_dalembert.py",
    "hollandish": "hollandish.py",
    "follow-the-colour": "follow_the_colour.toml",
    "against-the-run": "against_the_run.toml",
    "james-bond": "james_bond.toml",
    "romanovsky": "romanovsky.toml",
    "kavouras": "kavouras.toml",
    "two-dozens": "two_dozens.toml",
    "sleeping-dozen": "sleeping_dozen.toml",
    "follow-the-neighbours": "follow_the_neighbours.toml",
    "repeaters": "repeaters.py",
    "hot-numbers": "hot_numbers.py",
    "five-quads": "five_quads.toml",
    BEST: "",
}


class BuiltIn(NamedTuple):
    """A built-in system, as `croupier systems` lists it.

    `kind` is `stake` for a system that bets on `--on`, and otherwise `bets`, `steps` or, for `best`, `solved`. `text`
    is its whole file.
    """

    name: str
    title: str
    summary: str
    kind: Literal["stake", "bets", "steps", "solved"]
    text: str


def built_ins() -> list[BuiltIn]:
    return [built_in(name) for name in BUILT_IN]


def built_in(typed: str) -> BuiltIn:
    name = built_in_name(typed)
    about = (name, title_of(name), summary_of(name))
    if name == BEST:
        return BuiltIn(*about, "solved", "")
    system = load_system(name)
    return BuiltIn(
        *about, "steps" if isinstance(system, Steps) else "bets" if system.chooses else "stake", _text_of(name)
    )


def title_of(name: str) -> str:
    return sentence(f"lab.system.{name}", {})


def summary_of(name: str) -> str:
    return sentence(f"lab.summary.{name}", {})


def _text_of(name: str) -> str:
    template = Template((_FOLDER / BUILT_IN[name]).read_text("utf-8"))
    return template.substitute(title=title_of(name), summary=summary_of(name))


def as_list(systems: Named | Sequence[Named]) -> list[Named]:
    return list(systems) if isinstance(systems, list | tuple) else [cast(Named, systems)]


def is_best(system: Named) -> bool:
    return isinstance(system, str) and _letters(system) in (BEST, _letters(title_of(BEST)))


def strategy_at(house: HouseRules, system: Named) -> Strategy:
    """A system of any kind, ready to be played at a house."""
    loaded = load_system(system)
    return Stepping(loaded, house) if isinstance(loaded, Steps) else loaded


def load_system(system: Named) -> Definition | Steps:
    if isinstance(system, Steps):
        return system
    if isinstance(system, type) and issubclass(system, System):
        return Definition(system.__name__, system)
    if not isinstance(system, str | os.PathLike):
        raise TypeError(f"A system is a name, a path or a subclass of System, not {system!r}.")
    text = os.fspath(system)
    if not isinstance(system, str) or text.lower().endswith(SUFFIXES):
        path, name = Path(text), inert(Path(text).name)
        read = _read(path)
    else:
        name = built_in_name(text)
        path, read = _FOLDER / BUILT_IN[name], _text_of(name)
    return read_steps(name, read) if path.suffix.lower() == ".toml" else _from_source(read, str(path), name)


def built_in_name(text: str) -> str:
    for name in BUILT_IN:
        if _letters(text) in (_letters(name), _letters(title_of(name))):
            return name
    close = difflib.get_close_matches(text[:40].lower(), BUILT_IN, 1)
    if _letters(text).startswith(("reverse", "anti", "contra")):
        # The nearest spelling would be the opposite system.
        opposites = {"martingale": "paroli", "alembert": "reverse-dalembert", "labouchere": "reverse-labouchere"}
        close = [opposite for name, opposite in opposites.items() if _letters(text).endswith(name)]
    if close:
        raise Refusal("unknown_system.misspelt", system=quoted(text), systems=", ".join(BUILT_IN), nearest=close[0])
    raise Refusal("unknown_system", system=quoted(text), systems=", ".join(BUILT_IN))


def only_built_in(name: str) -> str:
    """A name that came from the page. Any but a built-in system's is refused, since it could name a file."""
    if name not in BUILT_IN:
        raise Refusal("unknown_system.not-built-in", system=quoted(name))
    return name


def _letters(name: str) -> str:
    """A name without accents, spaces or marks, so that `D'Alembert` and `Labouchère` are found as people write them."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", name).lower()).replace("color", "colour")


def _from_source(source: str, file: str, name: str) -> Definition:
    # Messages and the compiler must see the text that ran, whatever happens to the file afterwards.
    linecache.cache[file] = (len(source), None, [f"{line}\n" for line in source.split("\n")], file)
    module = ModuleType(f"croupier_system_{next(_MODULE_NUMBERS)}")
    module.__file__ = file
    try:
        code = compile(source, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem = Remark("mistake.not_python", why=getattr(error, "msg", str(error)))
        raise mistake(file, getattr(error, "lineno", None), problem) from None
    # `dataclass` looks for the module while it runs. Afterwards it must be gone, so that the class is pickled by value.
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise raised_in([file], error) from error
    finally:
        del sys.modules[module.__name__]
    found = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, System) and value.__module__ == module.__name__
    }
    found -= {base for system in found for base in system.__mro__[1:]}
    if not found:
        raise mistake(file, None, Remark("mistake.no_class"))
    if len(found) > 1:
        raise mistake(file, None, Remark("mistake.several_classes", count=len(found)))
    return Definition(name, found.pop(), file)


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise mistake(str(path), None, Remark("mistake.unreadable", why=error.strerror)) from None
    if len(data) > LARGEST_FILE:
        raise mistake(str(path), None, Remark("mistake.too_large", size=LARGEST_FILE // 1024))
    text = decoded(data)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
