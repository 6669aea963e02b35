"""What one cell holds: a pocket, another number, a colour, a time or a word."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from croupier.rules.wheel import HIGHEST, Colour, Pocket, colour, numbered, wheels

Content: TypeAlias = Literal["blank", "number", "time", "colour", "label", "word"]

POCKETS = frozenset(pocket for wheel in wheels().values() for pocket in wheel.pockets)
# These only keep a time in one piece when a line is split, and tell it from a number. `times` reads it.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d?[/.]\d\d?[/.]\d\d(?![./\d])"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{4}}|\d\d?-{_MONTH}-\d\d\b|{_MONTH} \d\d?,? \d{{4}})"
)
CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+|,\d{3}\b)?)?(?:\s?[ap]\.?\s?m\b\.?)?(?:z| ?(?:utc|gmt)| ?[-+]\d\d:?\d\d)?"
MOMENT = rf"{DATE}(?:[ t]{CLOCK})?|{CLOCK}"

_COLOUR_WORDS: dict[Colour, str] = {
    "red": "red rouge rot rojo rosso vermelho rood röd красное r 🔴 🟥",
    "black": "black noir schwarz negro nero preto zwart svart черное b n s ⚫ ⬛",
    "green": "green vert grün gruen verde groen grön зеро g v 🟢 🟩",
}
_COLOURS = {word: shade for shade, words in _COLOUR_WORDS.items() for word in words.split()}
_SPELLED = dict.fromkeys(("z", "zero", "zéro", "cero"), "0") | {
    name: numbered(HIGHEST + nth)
    for nth, word in enumerate(("double", "triple"), 1)
    for name in ("z" * (nth + 1), f"{word} zero", f"{word}-zero")
}
_NUMBER = re.compile(r"[-+]?\d{1,20}(\.\d{1,20})?(e[-+]?\d{1,2})?")
_COLOURED = re.compile(r"(?P<before>\D*?)[ (-]*(?P<number>\d{1,3})[ (:/-]*(?P<after>\D*)")
# A lucky number's multiplier, as in "17 x100". A small one could be a count of repeats, and is not taken for one.
_MULTIPLIED = re.compile(r"(\d\d?) [ (]*(?:[x\u00d7](?:[5-9]\d|\d{3,4})|(?:[5-9]\d|\d{3,4})[x\u00d7])")
_TIME = re.compile(rf"([a-z]{{3,9}},? )?({DATE}|({_MONTH} +\d\d? )?{CLOCK}).{{0,32}}")
_RULE = re.compile(r"([-=_*~+:|`\u2013\u2014]{2,}|[-\u2013\u2014])?")
_LOST = re.compile(r"n/?a|nan|null|none|true|false|inf|x|\?+|#[a-z/0]+[!?]|#n/a|\S?\d+\S?")
_DASHED = re.compile(r"(?<![\d:./-])\d\d?(?:[-/.]\d\d?){3,}+(?![\d:])")
_VALUE = re.compile(rf"(?i){MOMENT}|(?:double|triple) zero|\b0+ \(?z(?:[eé]ro)?\b|[^\s,;|=]+")


@lru_cache(maxsize=4096)
def content_of(cell: str) -> Content:
    text = _bare(cell)
    if _RULE.fullmatch(text):
        return "blank"
    if pocket_in(cell) or number_in(cell) is not None:
        return "number"
    if text in _COLOURS:
        return "colour"
    return "time" if _TIME.fullmatch(text) else "label" if text.endswith(":") else "word"


def may_be_mistyped_spin(cell: str) -> bool:
    """Whether a cell could be a spin that was mistyped or lost, and not a word of a title or a foot."""
    return content_of(cell) == "number" or bool(_LOST.fullmatch(_bare(cell)))


def number_in(cell: str) -> float | None:
    """The number in a cell. That includes `3.` and `3:` in a numbered list, and `17,00` from a European sheet."""
    text = re.sub(r"^#|(,00?|[.:])$", "", _bare(cell))
    return float(text) if _NUMBER.fullmatch(text) else None


def colour_in(cell: str) -> Colour | None:
    return _COLOURS.get(_bare(cell))


@lru_cache(maxsize=4096)
def pocket_in(cell: str) -> Pocket | None:
    """The pocket in `17`, `07`, `17.0`, `ZZ`, `17 black`, `B17` or `17 x100`."""
    text = _bare(cell)
    if (text := _SPELLED.get(text, text)) in POCKETS:
        return text
    if len(text) > 40 or text.startswith(("-", "#")) or text.endswith((".", ":")):
        return None
    if (number := number_in(text)) is not None:
        return str(int(number)) if number in range(HIGHEST + 1) else None
    if multiplied := _MULTIPLIED.fullmatch(text):
        return pocket_in(multiplied[1])
    match = _COLOURED.fullmatch(text)
    if not match or bool(match["before"]) == bool(match["after"]) or not (pocket := pocket_in(match["number"])):
        return None
    # A lone letter may be anything (R2 for a round), unless it is that number's colour.
    word = match["before"] or match["after"]
    shade = "green" if word in _SPELLED else colour_in(word)
    return pocket if shade == colour(pocket) or (word in _COLOURS and len(word) > 1) else None


def values_in(text: str) -> list[str]:
    """The values of a line or a cell that may hold several, such as `4 17 0` or `4-17-0-22`. A time stays whole."""
    spaced = _DASHED.sub(lambda run: re.sub(r"\D", " ", run[0]), text)
    return [value for value in _VALUE.findall(spaced) if value not in ("/", "->", "→") and content_of(value) != "blank"]


def _bare(cell: str) -> str:
    """A cell in lower case, without quotes or brackets. People keep 00 in a spreadsheet by typing '00 or ="00"."""
    return cell.strip().removeprefix('="').strip(" \"'“”\u2018\u2019()[]*\ufe0f").lower()
