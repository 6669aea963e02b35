"""Finds a system from its name, its file or its class."""

import difflib
import linecache
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias, cast

from croupier.lab.systems.definition import Definition
from croupier.lab.systems.format import System
from croupier.lab.systems.mistakes import mistake, raised_in
from croupier.rules.refusal import Refusal
from croupier.text import decoded, inert, quoted

Named: TypeAlias = str | os.PathLike[str] | type[System]

LARGEST_FILE = 256 * 1024
BUILT_IN = {
    "flat": "flat",
    "martingale": "martingale",
    "grand-martingale": "grand_martingale",
    "dalembert": "dalembert",
    "fibonacci": "fibonacci",
    "paroli": "paroli",
    "1-3-2-6": "one_three_two_six",
    "oscars-grind": "oscars_grind",
    "labouchere": "labouchere",
    "bold": "bold",
}


def listed(systems: Named | Sequence[Named]) -> list[Named]:
    return list(systems) if isinstance(systems, list | tuple) else [cast(Named, systems)]


def load_system(system: Named) -> Definition:
    if isinstance(system, type) and issubclass(system, System):
        return Definition(system.__name__, system)
    if not isinstance(system, str | os.PathLike):
        raise TypeError(f"A system is a name, a path or a subclass of System, not {system!r}.")
    text = os.fspath(system)
    if not isinstance(system, str) or text.lower().endswith(".py"):
        return _from_file(Path(text), inert(Path(text).name))
    for name, module in BUILT_IN.items():
        if _letters(name) == _letters(text):
            return _from_file(Path(__file__).parent / "built_in" / f"{module}.py", name)
    close = difflib.get_close_matches(text[:40].lower(), BUILT_IN, 1)
    if _letters(text).startswith(("reverse", "anti", "contra")):
        # The nearest spelling would be the opposite system.
        close = ["paroli"] if _letters(text).endswith("martingale") else []
    raise Refusal(
        "unknown_system",
        'There is no system called "{system}". '
        + (f"Did you mean {close[0]}? " if close else "")
        + "The systems are {systems}, or a .py file of your own.",
        system=quoted(text),
        systems=", ".join(BUILT_IN),
    )


def _letters(name: str) -> str:
    """So that `D'Alembert`, `Labouchère` and `Oscar's grind` are found as people write them."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", name).lower())


def _from_file(path: Path, name: str) -> Definition:
    file, source = str(path), _read(path)
    # Messages and the compiler must see the text that ran, whatever happens to the file afterwards.
    linecache.cache[file] = (len(source), None, [f"{line}\n" for line in source.split("\n")], file)
    names: dict[str, object] = {"__name__": "croupier_system", "__file__": file}
    try:
        code = compile(source, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem = f"It is not valid Python: {getattr(error, 'msg', error)}."
        raise mistake(file, getattr(error, "lineno", None), problem) from None
    try:
        exec(code, names)
    except (Exception, SystemExit) as error:
        raise raised_in([file], error) from error
    found = {
        value
        for value in names.values()
        if isinstance(value, type) and issubclass(value, System) and value.__module__ == "croupier_system"
    }
    found -= {base for system in found for base in system.__mro__[1:]}
    if len(found) != 1:
        problem = f"A system file defines one subclass of croupier.lab.System, and this one has {len(found) or 'none'}."
        raise mistake(file, None, problem)
    return Definition(name, found.pop(), file)


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise mistake(str(path), None, f"It cannot be read ({error.strerror}).") from None
    if len(data) > LARGEST_FILE:
        raise mistake(str(path), None, f"A system file can be at most {LARGEST_FILE // 1024} kB.")
    text = decoded(data)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
