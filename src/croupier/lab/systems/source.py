"""The syntax tree behind a function, and the names that it sees."""

import ast
import builtins
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType

from croupier.text import quoted


class Untranslatable(Exception):
    """Why a system has to run in plain Python."""

    @classmethod
    def at(cls, node: ast.stmt | ast.expr) -> "Untranslatable":
        code = quoted(ast.unparse(node).partition("\n")[0])
        return cls(f'line {node.lineno} has "{code}", which the compiler does not take')


def syntax(function: FunctionType) -> ast.FunctionDef:
    """Refuses a source that has changed since the function was defined, so what is compiled is what would run."""
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    try:
        tree = ast.parse(text)
        unchanged = _essence(code) in map(_essence, _within(compile(tree, code.co_filename, "exec", dont_inherit=True)))
    except (SyntaxError, ValueError):
        unchanged = False
    if unchanged:
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and (node.name, node.lineno) == (code.co_name, code.co_firstlineno):
                return node
    raise Untranslatable(f"the source of {function.__name__} is not at hand, has changed, or is not a plain def")


def outer_value(function: FunctionType, name: str) -> object:
    """What a name that is not local stands for, or None."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    if name in function.__code__.co_varnames:
        return None
    if name in cells:
        return cells[name].cell_contents
    return function.__globals__.get(name, getattr(builtins, name, None))


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)


def _essence(code: CodeType) -> tuple[object, ...]:
    return code.co_firstlineno, code.co_code, code.co_consts, code.co_names, code.co_varnames, code.co_freevars
