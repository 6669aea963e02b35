"""Finding a house: one of the built-in ones by name, or a user's TOML file by path."""

import codecs
import difflib
import os
import tomllib
from decimal import Decimal
from functools import cache
from pathlib import Path

from croupier.rules.house import HouseRules
from croupier.rules.house_format import read_house
from croupier.rules.refusal import Refusal
from croupier.text import inert, quoted

DEFAULT_HOUSE = "french"
LARGEST_FILE = 64 * 1024
_FOLDER = Path(__file__).parent / "houses"


@cache
def built_in_names() -> tuple[str, ...]:
    """The default first, then the others in alphabetical order."""
    return tuple(sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda name: (name != DEFAULT_HOUSE, name)))


def load_house(name_or_path: str | os.PathLike[str]) -> HouseRules:
    text = os.fspath(name_or_path)
    name = text.strip().lower().replace(" ", "-").replace("_", "-")
    if isinstance(name_or_path, str) and name in built_in_names():
        return _built_in(name)
    path = Path(text)
    if path.suffix or len(path.parts) > 1 or os.path.exists(text):  # noqa: PTH110 - Path.exists raises on odd names.
        return _from_file(path)
    close = difflib.get_close_matches(name[:40], built_in_names(), 1)
    raise Refusal(
        "unknown_house",
        'There is no house called "{house}". '
        + (f"Did you mean {close[0]}? " if close else "")
        + "The houses are {houses}.",
        house=quoted(text),
        houses=", ".join(built_in_names()),
    )


@cache
def _built_in(name: str) -> HouseRules:
    return _from_file(_FOLDER / f"{name}.toml")


def _from_file(path: Path) -> HouseRules:
    details: dict[str, str | int] = {}
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise ValueError(f"a house file can be at most {LARGEST_FILE // 1024} kB.")
        return read_house(inert(path.stem), tomllib.loads(_decoded(data), parse_float=Decimal))
    except OSError as error:
        problem = f"it cannot be read ({error.strerror})."
    except (tomllib.TOMLDecodeError, RecursionError, ArithmeticError) as error:
        problem = f"it is not valid TOML: {error}."
    except ValueError as error:
        problem, details = str(error), error.details if isinstance(error, Refusal) else {}
    raise Refusal("house_file", "{file}: {problem}", **details | {"file": str(path), "problem": problem})


def _decoded(data: bytes) -> str:
    """TOML is UTF-8, but Notepad and PowerShell also save UTF-16 and Windows-1252."""
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
