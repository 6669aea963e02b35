"""Lines that are good Python but do nothing, and so would give true figures for a system that nobody meant."""

import ast
from collections.abc import Collection
from types import FunctionType

from croupier.lab.systems.mistakes import mistake
from croupier.lab.systems.source import Untranslatable, syntax


def check_oversights(method: FunctionType, state: Collection[str]) -> None:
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
            case ast.Expr(ast.Compare(ast.Attribute(attr=name), [ast.Eq()])) if name in state:
                raise mistake(file, node.lineno, f"This only compares self.{name}. To set it, write one =.")
