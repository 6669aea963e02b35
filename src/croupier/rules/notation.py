"""The bet notation: `10 on red; 5 on 17/20; 2 each on neighbours 12`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from croupier.rules.money import Cents, read_amount, short
from croupier.rules.naming import pattern_named
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import MalformedBet, Quoting
from croupier.rules.wheel import Wheel

LONGEST_SLIP = 10_000
LONGEST_ITEM = 200

_SEPARATOR = re.compile(r"[;\n\r\v\f\x85\u2028\u2029]|,(?=\s|;|$)")
_ON = re.compile(r"(?<![a-z])(?:(each|chacun)\s+)?(?:on|sur)(?![a-z])", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))


@dataclass(frozen=True, slots=True)
class Item:
    """One item of a slip: a total on a pattern, and the text that it was read from."""

    typed: str
    pattern: Pattern
    total: Cents

    def __str__(self) -> str:
        return f"{short(self.total)} on {self.pattern.name}"


def read_slip(wheel: Wheel, text: str) -> tuple[Item, ...]:
    """Read the items of a slip. Whether a house takes them is a matter for `limits`."""
    if len(text) > LONGEST_SLIP:
        raise MalformedBet("slip_too_long", "A slip can be at most {limit} characters long.", limit=LONGEST_SLIP)
    items = tuple(
        _read_item(wheel, typed.strip()) for typed in _SEPARATOR.split(text.translate(_INVISIBLE)) if typed.strip()
    )
    if not items:
        raise MalformedBet("empty_slip", 'The slip is empty. A bet is written like "10 on red".')
    return items


def write_slip(stakes: Mapping[str, Cents]) -> str:
    return "; ".join(f"{short(stake)} on {position}" for position, stake in stakes.items())


# A page sends one short item for each chip, so most have been read before.
@lru_cache(1024)
def _read_item(wheel: Wheel, typed: str) -> Item:
    with Quoting(typed):
        tidy = " ".join(typed.split())
        if len(tidy) > LONGEST_ITEM:
            raise MalformedBet("item_too_long", "A bet can be at most {limit} characters long.", limit=LONGEST_ITEM)
        parts = _ON.split(tidy)
        if len(parts) > 3:
            raise MalformedBet("separator_missing", "Put a semicolon between one bet and the next.")
        if len(parts) < 3 or not parts[0].strip() or not parts[2].strip():
            raise MalformedBet("not_a_bet", 'Write an amount, "on" and a bet, as in "10 on red".')
        amount, pattern = read_amount(parts[0].strip()), pattern_named(wheel, parts[2].strip())
        if not amount:
            raise MalformedBet("zero_stake", "A stake must be more than nothing.")
        return Item(typed, pattern, amount * pattern.chips if parts[1] else amount)
