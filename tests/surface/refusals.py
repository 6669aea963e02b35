"""Finds the refusals that a program or the page can meet, in the source."""

import ast
from pathlib import Path

import croupier
from croupier.store.failures import WORDING

SOURCE = Path(croupier.__file__).parent
# These speak only to whoever starts the server or keeps its database.
NOT_SERVING = {"backup", "database", "run", "postgres", "sqlite", "versions"}


def refusals():
    """Each refusal's code, with the details that it is given. It is a class called with a code and a wording."""
    yield from ((code, set()) for code in WORDING)
    files = [path for part in ("rules", "game", "store", "server") for path in (SOURCE / part).rglob("*.py")]
    for path in files:
        for call in [] if path.stem in NOT_SERVING else ast.walk(ast.parse(path.read_text("utf-8"))):
            match call:
                case ast.Call(ast.Name(kind), [ast.Constant(str(code)), wording]) if kind[0].isupper():
                    texts = [part.value for part in ast.walk(wording) if isinstance(part, ast.Constant)]
                    is_named = getattr(wording, "id", "") == "wording"
                    if code != "bad_database_url" and (
                        is_named or any(" " in str(text) or "{" in str(text) for text in texts)
                    ):
                        yield code, {keyword.arg for keyword in call.keywords if keyword.arg}
