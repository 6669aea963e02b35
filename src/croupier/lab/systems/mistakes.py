"""An error in a user's system, shown at the user's own line."""

import ast
import linecache
import traceback
from collections.abc import Collection
from types import FunctionType

from croupier.lab.systems.source import Untranslatable, syntax
from croupier.rules.refusal import Refusal
from croupier.text import quoted


def mistake(file: str, line: int | None, problem: str) -> Refusal:
    if not line:
        return Refusal("system_mistake", "{file}: {problem}", file=file, problem=problem)
    code = quoted(linecache.getline(file, line).strip())
    wording = "{file}, line {line}: {problem}" + ("\n    {code}" if code else "")
    return Refusal("system_mistake", wording, file=file, line=line, problem=problem, code=code)


class Misuse(Exception):
    """The format was not kept to. Raised from inside the user's code, so that it has a line."""


def raised_in(files: Collection[str], error: BaseException) -> Refusal:
    """The exception as a mistake at the last line that it passed through in any of the user's files."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [place for place in places if place[0] in files]
    problem = str(error) if isinstance(error, Misuse) else f"{type(error).__name__}: {error}".removesuffix(": ")
    file, line = own[-1] if own else (min(files), None)
    return mistake(file, line, problem[:500] + _advice(error))


def _advice(error: BaseException) -> str:
    if isinstance(error, NameError) and error.name == "System":
        return ". Start the file with: from croupier.lab import System"
    if isinstance(error, AttributeError) and (kind := type(error.obj)).__module__ == "croupier.lab.systems.format":
        return f". A {kind.__name__.lower()} has {', '.join(name for name in dir(kind) if name[0] != '_')}."
    return ""


def check_idle_lines(method: FunctionType, state: Collection[str]) -> None:
    """Lines that are good Python but do nothing would give true figures for a system that nobody meant."""
    try:
        nodes = list(ast.walk(syntax(method)))
    except Untranslatable:
        return  # There is no source to look at.
    file = method.__code__.co_filename
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(name)]) if name in state and name not in read:
                raise mistake(file, node.lineno, f"This does not change the state. Write self.{name}.")
            case ast.Expr(ast.Attribute(attr="restart")):
                raise mistake(file, node.lineno, "This does not restart the system. Write self.restart().")
            case ast.Expr(ast.Attribute(attr="stop")):
                raise mistake(file, node.lineno, "This does not stop the session. Write self.stop().")
            case ast.Expr(ast.Compare(ast.Attribute(attr=name), [ast.Eq()])) if name in state:
                raise mistake(file, node.lineno, f"This only compares self.{name}. To set it, write one =.")
