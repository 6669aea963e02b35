"""What the dealer says. The words are each language's `say.*` texts in the catalogue.

>>> result_call("7", "en"), phrase("close", "fr")
('Seven, red, odd and low', 'Rien ne va plus')
"""

from collections.abc import Sequence
from functools import cache
from typing import Literal, TypeAlias, get_args

from croupier.catalogue import formatted, texts
from croupier.rules.wheel import Pocket, colour, is_zero

Phrase: TypeAlias = Literal["open", "close", "no_spin", "again"]
Aside: TypeAlias = Literal["placed", "paused", "finished", "last-3", "last-2", "last-1"]


def phrase(name: Phrase | Aside, language: str) -> str:
    return texts(language)[f"say.{name}"]


def phrases(language: str) -> dict[Phrase, str]:
    """The calls that run a round."""
    return {name: phrase(name, language) for name in get_args(Phrase)}


def asides(language: str) -> dict[Aside, str]:
    """What the dealer says about the game as a whole, such as a break or the last spins."""
    return {name: phrase(name, language) for name in get_args(Aside)}


@cache
def result_call(pocket: Pocket, language: str) -> str:
    """Number, colour, parity and half: "Seven, red, odd and low"."""
    return joined_call(call_words(pocket, language), language)


def call_words(pocket: Pocket, language: str) -> tuple[str, ...]:
    """The parts of a number's call. A zero has only its name."""
    if is_zero(pocket):
        return (texts(language)["say.zeros"].split(", ")[len(pocket) - 1],)
    number = int(pocket)
    name = texts(language)["say.numbers"].split(", ")[number - 1]
    chances = (colour(pocket), "odd" if number % 2 else "even", "low" if number <= 18 else "high")
    return name, *(chance_word(chance, language) for chance in chances)


def chance_word(chance: str, language: str) -> str:
    return texts(language)[f"say.{chance}"]


def joined_call(words: Sequence[str], language: str) -> str:
    return formatted(list(words), "and", language)
