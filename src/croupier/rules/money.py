"""Money: whole cents inside, text and `Decimal` at the edges."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import TypeAlias

from croupier.rules.refusal import AmbiguousBet, MalformedBet
from croupier.text import quoted

Cents: TypeAlias = int

LARGEST_AMOUNT: Cents = 1_000_000_000_000_00

_TWO_WAYS = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
_PLAIN = re.compile(r"(?P<whole>[0-9]{0,30})(?:[.,](?P<part>[0-9]{1,30}))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[., '])[0-9]{3}(?:(?P=gap)[0-9]{3}){0,8})"
    r"(?:(?!(?P=gap))[.,](?P<part>[0-9]{1,2}))?"
)


def read_amount(typed: str) -> Cents:
    """Read an amount as people write it: `10`, `€2.50`, `2,50`, `1,000.00`. Zero is an amount; less is not."""
    currency = "".join(sign for sign in typed if unicodedata.category(sign) == "Sc")
    text = " ".join(typed.split()).strip(currency + " ")
    if both := _TWO_WAYS.fullmatch(text):
        whole, part = both.groups()
        raise AmbiguousBet(
            "ambiguous_amount",
            "{amount} could mean {large} or {small}. Write the one you mean.",
            amount=text,
            large=whole + part,
            small=f"{whole}.{part}".rstrip("0").rstrip("."),
        )
    found = _PLAIN.fullmatch(text) or _GROUPED.fullmatch(text)
    if not text or not found:
        if text.startswith("-"):
            raise MalformedBet("negative_amount", "An amount cannot be negative, as {amount} is.", amount=quoted(text))
        raise MalformedBet("not_an_amount", '"{amount}" is not an amount, such as 10 or 2.50.', amount=quoted(typed))
    part = (found["part"] or "").rstrip("0")
    if len(part) > 2:
        raise MalformedBet("finer_than_a_cent", "{amount} is not a whole number of cents.", amount=text)
    cents = int(re.sub("[^0-9]", "", found["whole"]) + part.ljust(2, "0"))
    if cents > LARGEST_AMOUNT:
        raise MalformedBet(
            "amount_too_large",
            "{amount} is over the largest amount, {limit}.",
            amount=text,
            limit=short(LARGEST_AMOUNT),
        )
    return cents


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
