"""What one cell holds: a pocket, another number, a colour, a time or a word."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from croupier.lab.spins.series import Bytes
from croupier.rules.wheel import Colour, Pocket, Wheel, colour

# A cell's code is one byte: 0 to 36 for those numbers, or one of these.
DOUBLE_ZERO = 37
PADDED = 40  # Added to 01 to 09, since padding changes what 00 may mean.
EMPTY = 254
STRAY = 255

_COLOUR_WORDS: dict[Colour, str] = {
    "red": "red rouge rot rojo rosso vermelho rood röd красное r 🔴 🟥",
    "black": "black noir schwarz negro nero preto zwart svart черное b n s ⚫ ⬛",
    "green": "green vert grün gruen verde groen grön зеро g v z 🟢 🟩",
}
_COLOURS = {word: shade for shade, words in _COLOUR_WORDS.items() for word in words.split()}
_SPELLED = {"zero": "0", "zéro": "0", "cero": "0", "double zero": "00", "double-zero": "00"}
_WRAPPING = " \t\"'“”\u2018\u2019()[]*\ufe0f"
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}(\.[0-9]{1,20})?(e[-+]?[0-9]{1,2})?")
_COLOURED = re.compile(r"([^0-9]*?)[ (:-]*([0-9]{1,2})[ (:/-]*([^0-9]*)")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{4}}|{_MONTH} \d\d?,? \d{{4}}"
)
_TIME = re.compile(rf"([a-z]{{3,9}},? )?({DATE}|\d\d?[/.]\d\d?[/.]\d\d(?![./\d])|\d\d?:\d\d).{{0,32}}")
_MISSING = re.compile(r"n/?a|nan|null|none|[-+]?inf(inity)?|[?x-]|\?+|#[a-z/0]+[!?]|#n/a")
_RULE = re.compile(r"[-=_*~+:|\u2013\u2014]{2,}")


class Holds(Enum):
    NOTHING = auto()
    NUMBER = auto()
    TIME = auto()
    COLOUR = auto()
    WORD = auto()


def _bare(cell: str) -> str:
    # Spreadsheets are made to keep 00 with a leading apostrophe, or as ="00".
    return cell.strip().removeprefix('="').strip(_WRAPPING).lower()


def number_in(cell: str) -> float | None:
    # A sheet set to show decimals writes 17 as 17,00 in much of Europe.
    text = re.sub(",00?$", "", _bare(cell))
    return float(text) if _NUMBER.fullmatch(text) else None


def colour_in(cell: str) -> Colour | None:
    return _COLOURS.get(_bare(cell))


def is_missing(cell: str) -> bool:
    """Whether a cell is one of the usual marks for a value that was lost."""
    return bool(_MISSING.fullmatch(_bare(cell)))


def is_blank(cell: str) -> bool:
    """Empty, or a ruled line such as cards draw at a change of dealer."""
    return (text := cell.strip()) in ("", '""') or bool(_RULE.fullmatch(text))


@lru_cache(maxsize=4096)
def code_of(cell: str) -> int:
    if is_blank(cell):
        return EMPTY
    if len(cell.strip()) > 40:
        return STRAY
    text = _bare(cell)
    text = _SPELLED.get(text, text)
    if text == "00":
        return DOUBLE_ZERO
    if re.fullmatch("0[1-9]", text):
        return PADDED + int(text)
    if (number := number_in(text)) is not None:
        # Three zeros are a pocket of a wheel that Croupier does not have.
        return int(number) if number in range(37) and not text.startswith(("000", "-")) else STRAY
    return _coloured(text)


def _coloured(text: str) -> int:
    """`17 black`, `B17` or `17 (noir)`."""
    if not (match := _COLOURED.fullmatch(text)) or bool(match[1]) == bool(match[3]):
        return STRAY
    word, code = match[1] or match[3], code_of(match[2])
    shade = colour_in(word)
    # A lone letter may be anything (R2 for a round), unless it is that number's colour.
    if shade is None or code == STRAY or (len(word) == 1 and shade != colour(pocket_of(code))):
        return STRAY
    return code


def pocket_of(code: int) -> Pocket:
    return "00" if code == DOUBLE_ZERO else str(code % PADDED)


def pocket_in(cell: str) -> Pocket | None:
    return None if (code := code_of(cell)) >= EMPTY else pocket_of(code)


@lru_cache(maxsize=4096)
def holds(cell: str) -> Holds:
    if (code := code_of(cell)) == EMPTY:
        return Holds.NOTHING
    if code != STRAY or number_in(cell) is not None:
        return Holds.NUMBER
    if colour_in(cell):
        return Holds.COLOUR
    return Holds.TIME if _TIME.fullmatch(_bare(cell)) else Holds.WORD


class Codes(dict[str, int]):
    """The code of any cell, worked out once. This is what makes a long file quick to read."""

    def __init__(self, *, wheel: Wheel = Wheel.DOUBLE_ZERO, stand_in: str | None = None) -> None:
        """`stand_in` is a number that the file writes for 00."""
        self._wheel, self._stand_in = wheel, stand_in

    def of(self, cells: Iterable[str]) -> Bytes:
        return np.frombuffer(bytes(map(self.__getitem__, cells)), np.uint8)

    def __missing__(self, cell: str) -> int:
        code = DOUBLE_ZERO if cell.strip() == self._stand_in else code_of(cell)
        if code == DOUBLE_ZERO and self._wheel is Wheel.SINGLE_ZERO:
            code = STRAY
        if len(self) < 10_000:
            self[cell] = code
        return code
