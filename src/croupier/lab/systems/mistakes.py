"""An error in a user's system, shown at the user's own line."""

import ast
import difflib
import linecache
import traceback
from collections.abc import Collection
from types import FunctionType

from croupier.lab.systems.source import Untranslatable, syntax
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.text import quoted


def mistake(file: str, line: int | None, problem: str) -> Refusal:
    if not line:
        return Refusal("system_mistake", file=file, problem=problem)
    if code := quoted(linecache.getline(file, line).strip()):
        return Refusal("system_mistake.with_code", file=file, line=line, problem=problem, code=code)
    return Refusal("system_mistake.at_line", file=file, line=line, problem=problem, code=code)


def mistake_in(function: object, file: str, problem: str) -> Refusal:
    """A mistake at the line where a function is defined, or else in the file as a whole."""
    code = getattr(function, "__code__", None)
    return mistake(code.co_filename, code.co_firstlineno, problem) if code else mistake(file, None, problem)


class Misuse(Exception):
    """A system broke a rule of the format. It is raised from inside the user's code if it can be, to get a line."""

    def __init__(self, problem: Remark) -> None:
        super().__init__(problem)
        self.problem = problem


def raised_in(files: Collection[str], error: BaseException) -> Refusal:
    """The exception as a mistake at the last line that it passed through in any of the user's files."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [place for place in places if place[0] in files]
    file, line = own[-1] if own else (min(files), None)
    return mistake(file, line, error.problem if isinstance(error, Misuse) else _explained(error))


def _explained(error: BaseException) -> str:
    text = f"{type(error).__name__}: {error}".removesuffix(": ")[:500]
    if isinstance(error, NameError) and error.name == "System":
        return Remark("mistake.no_import", error=text)
    if isinstance(error, AttributeError):
        for kind in type(error.obj).__mro__:
            if kind.__module__ == "croupier.lab.systems.format" and kind.__name__ != "System":
                names = [name for name in {*dir(kind), *dir(error.obj)} if not name.startswith("_")]
                key = "mistake.no_attribute.spin" if kind.__name__ == "Spin" else "mistake.no_attribute"
                return Remark(key, error=text, kind=kind.__name__.lower(), names=sorted(names))
    return text


def check_idle_lines(method: FunctionType, state: Collection[str], mentioned: Collection[str]) -> None:
    """Refuse lines that are valid Python but do nothing. They would give true figures for a system that nobody meant.

    `mentioned` has the attributes that the system's code reads anywhere.
    """
    try:
        nodes = list(ast.walk(syntax(method)))
    except Untranslatable:
        return  # There is no source to look at.
    file = method.__code__.co_filename
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(name)]) if name in state and name not in read:
                raise mistake(file, node.lineno, Remark("mistake.no_self", name=name))
            case ast.Attribute(ast.Name("self"), name, ast.Store()) if name not in state and name not in mentioned:
                if close := difflib.get_close_matches(name, state, 1, 0.75):
                    raise mistake(file, node.lineno, Remark("mistake.misspelt_state", name=name, nearest=close[0]))
            case ast.Expr(ast.Attribute(ast.Name("self"), name)) if name not in state:
                raise mistake(file, node.lineno, Remark("mistake.not_called", name=name))
            case ast.Expr(ast.Compare(ast.Attribute(attr=name), [ast.Eq()])) if name in state:
                raise mistake(file, node.lineno, Remark("mistake.only_compares", name=name))
