"""What the dealer says, in the house's language."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from croupier.rules.house import Language
from croupier.rules.wheel import Pocket, colour, is_zero

Phrase: TypeAlias = Literal["open", "close", "no_spin", "again"]

PHRASES: dict[Language, dict[Phrase, str]] = {
    "en": {"open": "Place your bets", "close": "No more bets", "no_spin": "No spin", "again": "We spin again"},
    "fr": {"open": "Faites vos jeux", "close": "Rien ne va plus", "no_spin": "Rien ne va", "again": "Tout va"},
}

# What goes before "zero" for 0, 00 and so on, in both languages.
MULTIPLES = ("", "double ", "triple ", "quadruple ")

_UNITS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    "fr": "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize "
    "dix-sept dix-huit dix-neuf",
}
_TENS = {"en": {2: "twenty", 3: "thirty"}, "fr": {2: "vingt", 3: "trente"}}
_FRENCH = {"red": "rouge", "black": "noir", "odd": "impair", "even": "pair", "low": "manque", "high": "passe"}


def result_call(pocket: Pocket, language: Language) -> str:
    """Number, colour, parity and half: "Seven, red, odd and low"."""
    return joined_call(call_words(pocket, language), language)


def call_words(pocket: Pocket, language: Language) -> tuple[str, ...]:
    """The parts of a number's call. A zero has only its name."""
    number = int(pocket)
    name = _in_words(number, language)
    if is_zero(pocket):
        return ((MULTIPLES[len(pocket) - 1] + name).capitalize(),)
    chances = (colour(pocket), "odd" if number % 2 else "even", "low" if number <= 18 else "high")
    return name.capitalize(), *(chance_word(chance, language) for chance in chances)


def chance_word(chance: str, language: Language) -> str:
    return _FRENCH[chance] if language == "fr" else chance


def joined_call(words: Sequence[str], language: Language) -> str:
    *first, last = words
    return f"{', '.join(first)} {'et' if language == 'fr' else 'and'} {last}" if first else last


def _in_words(number: int, language: Language) -> str:
    units = _UNITS[language].split()
    if number < len(units):
        return units[number]
    tens, unit = divmod(number, 10)
    joint = " et " if language == "fr" and unit == 1 else "-"
    return _TENS[language][tens] + (joint + units[unit] if unit else "")
