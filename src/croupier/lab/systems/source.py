"""The syntax tree behind a function, and the names that it sees."""

import ast
import builtins
import linecache
from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import CodeType, FunctionType


class Untranslatable(Exception):
    """A function has no source that can be trusted."""


def syntax(function: FunctionType) -> ast.FunctionDef:
    """A function's syntax tree. A source that has changed since the function was defined is refused."""
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    definitions, compiled = _parsed(text, code.co_filename)
    if _essence(code) in map(_essence, compiled):
        for node in definitions:
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            if (node.name, first) == (code.co_name, code.co_firstlineno):
                return node
    raise Untranslatable


def outer_values(function: FunctionType) -> Mapping[str, object]:
    """What the names that are not local stand for."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return ChainMap({name: cell.cell_contents for name, cell in cells}, function.__globals__, vars(builtins))


@lru_cache(64)
def _parsed(text: str, file: str) -> tuple[list[ast.FunctionDef], list[CodeType]]:
    try:
        tree = ast.parse(text)
        compiled = compile(tree, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return [], []
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)], list(_within(compiled))


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)


def _essence(code: CodeType) -> tuple[object, ...]:
    return code.co_firstlineno, code.co_code, code.co_consts, code.co_names, code.co_varnames, code.co_freevars
