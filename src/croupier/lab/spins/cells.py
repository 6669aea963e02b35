"""What one cell holds: a pocket, another number, a colour, a time or a word."""

import re
from enum import Enum, auto
from functools import lru_cache

from croupier.rules.wheel import Colour, Pocket, colour

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(MONTHS)})[a-z]*\.?"
DATE = (
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{4}}|{_MONTH} \d\d?,? \d{{4}}"
)
SEPARATORS_TO_SPACES = str.maketrans(",;|", "   ")

_COLOUR_WORDS: dict[Colour, str] = {
    "red": "red rouge rot rojo rosso vermelho rood röd красное r 🔴 🟥",
    "black": "black noir schwarz negro nero preto zwart svart черное b n s ⚫ ⬛",
    "green": "green vert grün gruen verde groen grön зеро g v z 🟢 🟩",
}
_COLOURS = {word: shade for shade, words in _COLOUR_WORDS.items() for word in words.split()}
_SPELLED = {"zero": "0", "zéro": "0", "cero": "0", "double zero": "00", "double-zero": "00"}
_WRAPPING = " \t\"'“”\u2018\u2019()[]*\ufe0f"
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}(\.[0-9]{1,20})?(e[-+]?[0-9]{1,2})?")
_COLOURED = re.compile(r"(?P<before>[^0-9]*?)[ (:-]*(?P<number>[0-9]{1,2})[ (:/-]*(?P<after>[^0-9]*)")
_TIME = re.compile(rf"([a-z]{{3,9}},? )?({DATE}|\d\d?[/.]\d\d?[/.]\d\d(?![./\d])|\d\d?:\d\d).{{0,32}}")
_MISSING = re.compile(r"n/?a|nan|null|none|[-+]?inf(inity)?|[?x-]|\?+|#[a-z/0]+[!?]|#n/a")
_RULE = re.compile(r"[-=_*~+:|\u2013\u2014]{2,}")
_WEEKDAY = r"(mon|tues|wednes|thurs|fri|satur|sun)day"
_HEADING = re.compile(
    rf"[-=* ]*((day|session|night|week) ?#?\d{{1,4}}|{_WEEKDAY}|({_WEEKDAY},? )?({DATE})( \d\d?:\d\d(:\d\d)?)?)[-=*: ]*"
)


class Kind(Enum):
    BLANK = auto()
    NUMBER = auto()
    TIME = auto()
    COLOUR = auto()
    WORD = auto()


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    if is_blank(cell):
        return Kind.BLANK
    if pocket_in(cell) or number_in(cell) is not None:
        return Kind.NUMBER
    if colour_in(cell):
        return Kind.COLOUR
    return Kind.TIME if _TIME.fullmatch(_bare(cell)) else Kind.WORD


def is_number(cell: str) -> bool:
    return kind_of(cell) is Kind.NUMBER


def is_blank(cell: str) -> bool:
    """Empty, or a ruled line such as cards draw at a change of dealer."""
    return (text := cell.strip()) in ("", '""') or bool(_RULE.fullmatch(text))


def is_missing(cell: str) -> bool:
    """Whether a cell is one of the usual marks for a value that was lost."""
    return bool(_MISSING.fullmatch(_bare(cell)))


def is_heading(line: str) -> bool:
    """A date or `Session 2` on a line of its own, between one sitting and the next."""
    return len(line) < 80 and bool(_HEADING.fullmatch(line.strip().lower()))


def number_in(cell: str) -> float | None:
    # A sheet set to show decimals writes 17 as 17,00 in much of Europe.
    text = re.sub(",00?$", "", _bare(cell))
    return float(text) if _NUMBER.fullmatch(text) else None


def colour_in(cell: str) -> Colour | None:
    return _COLOURS.get(_bare(cell))


@lru_cache(maxsize=4096)
def pocket_in(cell: str) -> Pocket | None:
    if len(cell.strip()) > 40:
        return None
    text = _bare(cell)
    text = _SPELLED.get(text, text)
    if text == "00":
        return text
    if (number := number_in(text)) is not None:
        # Three zeros are a pocket of a wheel that Croupier does not have.
        return str(int(number)) if number in range(37) and not text.startswith(("000", "-")) else None
    return _pocket_with_colour(text)


def _pocket_with_colour(text: str) -> Pocket | None:
    """`17 black`, `B17` or `17 (noir)`."""
    match = _COLOURED.fullmatch(text)
    if not match or (match["before"] and match["after"]):
        return None
    word, pocket = match["before"] or match["after"], pocket_in(match["number"])
    if not pocket or not colour_in(word):
        return None
    # A lone letter may be anything (R2 for a round), unless it is that number's colour.
    return pocket if len(word) > 1 or colour_in(word) == colour(pocket) else None


def values_in(cell: str) -> list[str]:
    """The values of a cell that may hold several, such as `4 17 0` or `4-17-0-22`."""
    text = cell.strip().strip("\"'")
    # Three numbers joined by dashes may be a date, and two a split bet.
    if re.fullmatch(r"\d\d?( ?[-/.] ?\d\d?){3,}+[-/.]?", text):
        return re.findall(r"\d+", text)
    values = text.translate(SEPARATORS_TO_SPACES).split()
    return [value for value in values if value not in ("-", "\u2013", "/", "->", "→")] or [cell]


def holds_several_spins(cell: str) -> bool:
    values = values_in(cell[:200])
    return len(values) > 1 and not pocket_in(cell) and all(map(pocket_in, values[:20]))


def _bare(cell: str) -> str:
    # Spreadsheets are made to keep 00 with a leading apostrophe, or as ="00".
    return cell.strip().removeprefix('="').strip(_WRAPPING).lower()
