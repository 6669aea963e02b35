"""The catalogue of sentences, which Python and the page share. It is the JSON files in `web/locales/LANGUAGE`.

Code never holds a sentence for users. It names one by its key and gives it raw values, usually as a `Remark` or a
`Refusal`. Those cross to the page as data, and `web/core/remarks.js` fills them in there by the same rules as here.

>>> sentence("refusal.room_full", {"limit": 1000})
'A room admits at most 1,000 guests.'
>>> sentence("refusal.at_maximum", {"bet": "red"}, "fr")
'Rouge est déjà au maximum.'

A placeholder may give its value's type, as in `{limit:count}`:

    count                          1234 is "1,234"
    decimal1, decimal2, ...        A number with that many decimals
    percent, percent0, percent2    0.412 is "41.2%". The figure is the number of decimals, and 1 is the default
    chance                         A percentage with enough digits to tell a rare event from an impossible one
    money, money2                  An amount in whole units, not cents. `money` drops ".00". Text such as "2.50" will do
    bet, slip, house, table, wheel A name in the notation or the rules, which other languages translate
    place                          A bet by its full name: "17/20" is "Split 17/20", and "dozen 1" is "1st dozen"
    kind, colour                   A kind of position, or the colour of a guest's chips
    option                         A command's option, such as "--unit". The page shows its text `option.unit` instead

A value may be another `Remark`, or a list. A list is joined by commas, or ends in a word if the placeholder says so:
`{names:and}`, `{bets:bet or}`. A sentence whose wording depends on `count` has the keys `KEY.one` and `KEY.other`.

The files `en/terminal*.json` are for Python alone, and are not translated. They hold the sentences that never reach the
page, and take the place of the page's own where a command or a program needs other advice, such as a flag.
"""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from math import floor, log10
from pathlib import Path
from typing import Any

ENGLISH = "en"
LOCALES = Path(__file__).parent / "web" / "locales"
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w ]+))?\}")

# Python's English is often copied from a terminal into a command, so it keeps to plain punctuation.
_PLAIN_PUNCTUATION = str.maketrans({"\u201c": '"', "\u201d": '"', "\u2019": "'", "\u2026": "..."})

_INSIDE_KINDS = ("straight", "split", "street", "corner", "five-number", "six-line")


@cache
def languages() -> tuple[str, ...]:
    return tuple(json.loads((LOCALES / "languages.json").read_text("utf-8")))


@cache
def texts(language: str = ENGLISH) -> Mapping[str, str]:
    """Every text of a language by its key. English stands in for those that are not translated."""
    found: dict[str, str] = {}
    for path in sorted((LOCALES / language).glob("*.json"), key=lambda path: path.stem.startswith("terminal")):
        found |= json.loads(path.read_text("utf-8"))
    if language == ENGLISH:
        return {key: text.translate(_PLAIN_PUNCTUATION) for key, text in found.items()}
    return {**texts(ENGLISH), **found}


def sentence(key: str, values: Mapping[str, Any], language: str = ENGLISH) -> str:
    """The catalogue's text for a key, with its placeholders filled."""
    known = texts(language)
    if key not in known:
        is_singular = values["count"] in map(int, known["language.singular"].split())
        key += ".one" if is_singular else ".other"
    return PLACEHOLDER.sub(lambda found: formatted(values[found[1]], found[2] or "", language), known[key])


def formatted(value: Any, kind: str, language: str = ENGLISH) -> str:
    """One value as a placeholder of that type shows it.

    >>> formatted(1234.5, "money"), formatted([0.5, 0.25], "percent0 or")
    ('1,234.50', '50% or 25%')
    """
    if isinstance(value, list | tuple):
        return _listed(value, kind, language)
    if hasattr(value, "in_language"):
        return str(value.in_language(language))
    name = kind.rstrip("0123456789")
    digits = int(kind[len(name) :]) if name != kind else None
    if name in _FIGURES:
        return _FIGURES[name](value, digits, language)
    if name == "place" or (name == "bet" and language != ENGLISH):
        return _place(value, language) if name == "place" else _bet(value, language)
    if name in ("kind", "colour"):
        word = texts(language)[f"{name}.{value}"]
        return _in_sentence(word, language) if name == "colour" else word
    if name == "slip" and language != ENGLISH:
        return texts(language)["slip.separator"].join(_slip_item(item, language) for item in value.split("; "))
    if name in ("house", "wheel") and language != ENGLISH:
        word = texts(language).get(f"{name}.{re.sub('[ /]', '-', value)}", str(value))
        return _in_sentence(word, language) if name == "wheel" else word
    return str(value)


def _in_sentence(name: str, language: str) -> str:
    """A name as it is written inside a sentence. German keeps the capital."""
    return name.lower() if texts(language)["language.nouns"] == "small" else name


def _slip_item(item: str, language: str) -> str:
    """One item of a slip in the notation, such as "5 each on red", as the reader would type it."""
    found = re.fullmatch(r"(\S+) (each )?on (.+)", item)
    if not found:
        return _in_sentence(_bet(item, language), language)
    values = {"amount": _money(found[1], None, language), "bet": _in_sentence(_bet(found[3], language), language)}
    return sentence("slip.each" if found[2] else "slip.item", values, language)


def _listed(values: list[Any] | tuple[Any, ...], kind: str, language: str) -> str:
    words = kind.split()
    conjunction = words.pop() if words and words[-1] in ("and", "or") else None
    items = [formatted(value, "".join(words), language) for value in values]
    if conjunction is None or len(items) < 2:
        return ", ".join(items)
    return sentence(f"language.{conjunction}", {"first": ", ".join(items[:-1]), "last": items[-1]}, language)


def _bet(name: str, language: str) -> str:
    """A bet's name in the reader's words, from its name in the notation."""
    if series := re.fullmatch(r"(.+) en plein", name):
        return sentence("call.en-plein", {"series": _bet(series[1], language)}, language)
    if call := re.fullmatch(r"(neighbours|final|complete) ([\d/]+)", name):
        return sentence(f"call.{call[1]}", {"number": call[2]}, language)
    return texts(language).get(f"bet.{re.sub('[ /]', '-', name)}", name)


def _place(name: str, language: str) -> str:
    """An inside position with its kind, or any other bet by its name. A six-line of two rows goes by its ends."""
    if not re.fullmatch(r"\d+(/\d+){0,5}", name):
        return _bet(name, language)
    pockets = name.split("/")
    if len(pockets) == 6 and int(pockets[0]):
        name = f"{pockets[0]}\u2013{pockets[-1]}"
    return f"{formatted(_INSIDE_KINDS[len(pockets) - 1], 'kind', language)} {name}"


def _decimal(value: Any, digits: int | None, language: str) -> str:
    known = texts(language)
    is_grouped = abs(round(value, digits or 0)) >= int(known["language.grouped-from"])
    marks = {ord(","): known["language.thousands"] if is_grouped else "", ord("."): known["language.point"]}
    if isinstance(value, int) and not digits:
        return f"{value:,}".translate(marks)
    return f"{value:z,.{digits or 0}f}".translate(marks)


def _money(value: Any, digits: int | None, language: str) -> str:
    if isinstance(value, str):
        # An amount that came as text may be typed back, and the notation refuses "1,000" as ambiguous.
        return value.replace(".", texts(language)["language.point"])
    is_whole = f"{value:.2f}".endswith(".00")
    return _decimal(value, digits or (0 if is_whole else 2), language)


def _percent(value: Any, digits: int | None, language: str) -> str:
    figure = _decimal(float(value) * 100, 1 if digits is None else digits, language)
    return sentence("language.percent", {"figure": figure}, language)


def _chance(value: Any, _digits: int | None, language: str) -> str:
    rarer = min(value, 1 - value)
    if value <= 0 or rarer < 1e-12 < value:
        return _percent(value, 0, language)
    if rarer < 1e-6:
        side, bound = ("under", 1e-6) if value < 0.5 else ("over", 1 - 1e-6)
        return sentence(f"language.{side}", {"figure": _percent(bound, 4, language)}, language)
    return _percent(value, max(1 - floor(log10(rarer * 100)), 1), language)


_FIGURES: Mapping[str, Callable[[Any, int | None, str], str]] = {
    "count": _decimal,
    "decimal": _decimal,
    "money": _money,
    "percent": _percent,
    "chance": _chance,
}
