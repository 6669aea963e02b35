"""Finds the refusals and remarks that the source makes."""

import ast
from functools import cache
from pathlib import Path

import croupier
from croupier.rules.refusal import Refusal
from croupier.server.protocol import statuses as _servers  # noqa: F401 - It loads the last of the subclasses.
from croupier.store.failures import SIGNS

SOURCE = Path(croupier.__file__).parent
# These speak only to whoever starts the server or keeps its database.
NOT_SERVING = {"backup", "database", "run", "postgres", "restoring", "sqlite", "versions"}


def _subclasses(kind):
    return {kind.__name__}.union(*map(_subclasses, kind.__subclasses__()))


def sentences(path):
    """The catalogue key of each refusal and remark in a file, with the names of its details. None stands for `**`."""
    prefixes = dict.fromkeys(_subclasses(Refusal) | {"kind"}, "refusal.") | {"Remark": "", "Fault": "fault."}
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        match call:
            case ast.Call(ast.Name(kind), [ast.Constant(str(key))]) if kind in prefixes:
                yield prefixes[kind] + key, {keyword.arg for keyword in call.keywords}


def served():
    """The key and details of each refusal that a program or the page can meet at a table."""
    yield from ((f"refusal.{code}", set()) for code in [*SIGNS, "database_moved", "store_failed"])
    files = [path for part in ("rules", "game", "store", "server") for path in (SOURCE / part).rglob("*.py")]
    for path in files:
        for key, details in [] if path.stem in NOT_SERVING else sentences(path):
            if key.startswith("refusal.") and "bad_database_url" not in key:
                yield key, details - {None}


@cache
def refusals():
    return [(key.split(".")[1], details) for key, details in served()]
