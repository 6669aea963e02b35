"""Finding a house: one of the built-in ones by name, or a user's own from a TOML file or its keys."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.house_format import read_house
from croupier.rules.refusal import Refusal
from croupier.text import decoded, inert, quoted

HouseSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

DEFAULT_HOUSE, OWN_HOUSE = "french", "custom"
LARGEST_FILE = 64 * 1024
_FOLDER = Path(__file__).parent / "houses"
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*''', re.DOTALL
)
# Text that is copied from a chat or a forum often comes inside a Markdown code block.
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*$", re.MULTILINE)
_LONG_KEY = re.compile(r"(?:\.[^.=,\n]*+){8}")


@cache
def built_in_names() -> tuple[str, ...]:
    """The default first, then the others in alphabetical order."""
    return tuple(sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda name: (name != DEFAULT_HOUSE, name)))


def load_house(name_or_path: HouseSource) -> HouseRules:
    if isinstance(name_or_path, Mapping):
        return read_house_keys(OWN_HOUSE, name_or_path)
    text = os.fspath(name_or_path)
    name = _as_name(text)
    if isinstance(name_or_path, str) and name in built_in_names():
        return _built_in(name)
    path = Path(text)
    if path.suffix or len(path.parts) > 1 or os.path.exists(text):  # noqa: PTH110 - Path.exists raises on odd names.
        return _from_file(path)
    raise unknown_house(text, built_in_names())


def unknown_house(typed: str, houses: Iterable[str], kind: type[Refusal] = Refusal) -> Refusal:
    """The refusal of a name that is none of those houses."""
    names = list(houses)
    listed = ", ".join(names)
    if close := difflib.get_close_matches(_as_name(typed)[:40], names, 1):
        return kind("unknown_house.misspelt", house=quoted(typed), houses=listed, meant=close[0])
    return kind("unknown_house", house=quoted(typed), houses=listed)


def _as_name(typed: str) -> str:
    return typed.strip().lower().replace(" ", "-").replace("_", "-")


def read_house_file(name: str, data: bytes) -> HouseRules:
    """The house in a file that was uploaded. `name` is the file's, less its suffix."""
    with _refusing(name):
        _check_size(len(data))
        return _parsed(name, decoded(data))


def read_house_keys(name: str, keys: Mapping[str, Any]) -> HouseRules:
    with _refusing(name):
        return read_house(name, keys)


@cache
def _built_in(name: str) -> HouseRules:
    return _parsed(name, (_FOLDER / f"{name}.toml").read_text("utf-8"))


def _from_file(path: Path) -> HouseRules:
    with _refusing(str(path)), path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
        _check_size(len(data))
        return _parsed(inert(path.stem), decoded(data))


def _parsed(name: str, text: str) -> HouseRules:
    return read_house(name, read_toml(text))


def read_toml(text: str) -> dict[str, Any]:
    """A TOML file as people save it. Fractions stay text, so that no amount passes through a float."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    text = _inside_fence(text)
    # The TOML parser's time and memory grow with the square of a dotted key's length.
    if _LONG_KEY.search(_TEXT_OR_COMMENT.sub("", text)):
        raise ValueError(Remark("file.long-key"))
    return tomllib.loads(text, parse_float=str)


def _inside_fence(text: str) -> str:
    """The text of its one code block, if it has one. Blank lines stand for the rest, so that line numbers hold."""
    before, *blocks = _FENCE.split(text)
    # After a table or the start of a long string, the file itself has begun.
    has_begun = any(sign in before for sign in ("[[", '"""', "'''"))
    return "\n" * before.count("\n") + blocks[0] if len(blocks) == 2 and not has_begun else text


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise ValueError(Remark("house-file.too-large", limit=LARGEST_FILE // 1024))


@contextmanager
def _refusing(file: str) -> Iterator[None]:
    """Whatever is wrong with a file in here is refused under the file's name."""
    details: dict[str, Any] = {}
    try:
        yield
        return
    except OSError as error:
        problem = Remark("file.unreadable", why=str(error.strerror))
    except Refusal as refusal:
        problem, details = refusal.remark, refusal.details
    except (ValueError, RecursionError, ArithmeticError) as error:
        problem = toml_problem(error)
    raise Refusal("house_file", **details | {"file": file, "problem": problem})


def toml_problem(error: Exception) -> Remark:
    """What is wrong with a file that `read_toml` could not read. Only English quotes the parser's own words."""
    if error.args and isinstance(error.args[0], Remark):
        return error.args[0]
    if line := re.search(r"\(at line (\d+)", str(error)):
        return Remark("file.not-toml.at-line", why=inert(str(error)), line=int(line[1]))
    return Remark("file.not-toml", why=inert(str(error)))
