"""Money: whole cents inside, text and `Decimal` at the edges."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from math import isclose
from typing import TypeAlias

from croupier.rules.refusal import AmbiguousBet, MalformedBet
from croupier.text import quoted

Cents: TypeAlias = int
Amount: TypeAlias = int | float | str | Decimal

LARGEST_AMOUNT: Cents = 1_000_000_000_000_00

_MULTIPLES = {"k": 1000, "m": 1_000_000}
_TWO_WAYS = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
_PLAIN = re.compile(r"(?P<whole>[0-9]{0,30})(?:[.,](?P<part>[0-9]{1,30}))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[., '])[0-9]{3}(?:(?P=gap)[0-9]{3}){0,8})"
    r"(?:(?!(?P=gap))[.,](?P<part>[0-9]{1,2}))?"
)


def read_amount(typed: str) -> Cents:
    """Read an amount as people write it: `10`, `€2.50`, `2,50`, `1,000.00`, `2.5k`. Zero is an amount; less is not."""
    currency = "".join(sign for sign in typed if unicodedata.category(sign) == "Sc")
    text = " ".join(typed.split()).strip(currency + " ")
    suffix = text[-1] if re.search("[0-9][kKmM]$", text) else ""
    if both := _TWO_WAYS.fullmatch(figures := text.removesuffix(suffix)):
        whole, part = both.groups()
        raise AmbiguousBet(
            "ambiguous_amount",
            amount=text,
            large=whole + part + suffix,
            small=f"{whole}.{part}".rstrip("0").rstrip(".") + suffix,
        )
    found = _PLAIN.fullmatch(figures) or _GROUPED.fullmatch(figures)
    if not text or not found:
        if text.startswith("-"):
            raise MalformedBet("negative_amount", amount=quoted(text))
        raise MalformedBet("not_an_amount", amount=quoted(typed))
    part = found["part"] or ""
    digits = int(re.sub("[^0-9]", "", found["whole"]) + part)
    cents, rest = divmod(digits * 100 * _MULTIPLES.get(suffix.lower(), 1), 10 ** len(part))
    if rest:
        raise MalformedBet("finer_than_a_cent", amount=text)
    if cents > LARGEST_AMOUNT:
        raise MalformedBet("amount_too_large", amount=text, limit=short(LARGEST_AMOUNT))
    return int(cents)


# A table shows the same few amounts again and again.
@lru_cache(4096)
def written(cents: Cents) -> str:
    """An amount as JSON carries it: `10.00`."""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole}.{part:02}"


def short(cents: Cents) -> str:
    """An amount as a slip or a sentence has it: `10`, `2.50`."""
    return written(cents).removesuffix(".00")


def decimal(cents: Cents) -> Decimal:
    return Decimal(written(cents))


def players_half(cents: Cents) -> Cents:
    """Half of a stake. An odd cent goes to the player."""
    return (cents + 1) // 2


def as_typed(number: Amount) -> str:
    """A program's number as a person would type it: never as 1E+3, nor as 1.000, which reads two ways.

    A float such as `200 * 1.1`, which is 220.00000000000003, is written as it was meant.
    """
    if isinstance(number, str):
        return number
    if isinstance(number, float) and isclose(number, round(number, 2), rel_tol=1e-12):
        number = round(number, 2)
    text = f"{number:f}" if isinstance(number, Decimal) and abs(number.adjusted()) < 20 else str(number)
    return f"{text}0" if re.fullmatch(r"\d+\.\d{3}", text) else text
