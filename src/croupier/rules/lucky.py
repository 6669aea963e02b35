"""Lucky numbers: pockets drawn once betting has closed, on which a straight-up bet is paid odds of their own."""

import re
from bisect import bisect
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias

from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket, Wheel
from croupier.text import quoted

# One round's lucky numbers in the order of their drawing, each with its odds to 1.
LuckyNumbers: TypeAlias = Mapping[Pocket, int]
# Lucky numbers as a caller may give them: a mapping, or text such as "17=499, 5=49" or "none".
GivenNumbers: TypeAlias = Mapping[Pocket, int] | Mapping[int, int] | str

MOST_LUCKY_ODDS = 24
_ENTRY = re.compile(r"[,;\s]*(\w{1,9})\s*[=:]\s*([0-9]{1,9})(?![^,;\s])[,;\s]*")


@dataclass(frozen=True, slots=True)
class LuckyRules:
    """How a house draws its lucky numbers. It is the table `[lucky]` of a house file.

    Each entry of `counts` is equally likely to be how many a round has. `pays` pairs each of the odds with its weight.
    Both are in ascending order, so two houses that list the same terms in another order draw alike.
    """

    counts: tuple[int, ...]
    pays: tuple[tuple[int, int], ...]

    @property
    def odds(self) -> list[int]:
        return [odds for odds, _ in self.pays]

    def chances(self, wheel: Wheel) -> dict[int, Fraction]:
        """The chance that any one pocket is lucky at each of the odds.

        >>> from croupier.rules.wheel import wheel_named
        >>> LuckyRules((1, 3), ((49, 3), (99, 1))).chances(wheel_named("single-zero"))
        {49: Fraction(3, 74), 99: Fraction(1, 74)}
        """
        is_lucky = Fraction(sum(self.counts), len(self.counts) * len(wheel.pockets))
        total = sum(weight for _, weight in self.pays)
        return {odds: is_lucky * weight / total for odds, weight in self.pays}

    def draw(self, wheel: Wheel, below: Callable[[int], int]) -> dict[Pocket, int]:
        """Draw one round's lucky numbers. `below(n)` must give a whole number from 0 to n - 1, each equally likely.

        Records are checked against the order in which this asks for those numbers, so the order must never change.
        """
        left, ends = list(wheel.pockets), list(accumulate(weight for _, weight in self.pays))
        numbers = {}
        for _ in range(self.counts[below(len(self.counts))]):
            pocket = left.pop(below(len(left)))
            numbers[pocket] = self.odds[bisect(ends, below(ends[-1]))]
        return numbers


def numbers_for(
    rules: LuckyRules | None, wheel: Wheel, given: GivenNumbers | None, pocket: Pocket, positions: Container[str]
) -> LuckyNumbers:
    """The lucky numbers by which to settle bets on some `positions`. They must be given if a payout needs them."""
    if given is not None:
        return _read_numbers(rules, wheel, given)
    if rules and pocket in positions:
        raise Refusal("no_lucky", pocket=pocket)
    return {}


def _read_numbers(rules: LuckyRules | None, wheel: Wheel, given: GivenNumbers) -> dict[Pocket, int]:
    """Check the lucky numbers that a caller gives for a round. Those that no bet is on may be left out."""
    if not isinstance(given, str | Mapping):
        raise Refusal("bad_lucky", text=quoted(str(given)))
    numbers: dict[Pocket, int] = {}
    for typed, odds in _entries(given) if isinstance(given, str) else given.items():
        if rules is None:
            raise Refusal("bad_lucky.none_here")
        if (pocket := wheel.pocket(typed)) in numbers:
            raise Refusal("bad_lucky.twice", pocket=pocket)
        if odds not in rules.odds:
            raise Refusal("bad_lucky.odds", pocket=pocket, text=quoted(repr(odds)), odds=list(map(str, rules.odds)))
        if len(numbers) == rules.counts[-1]:
            raise Refusal("bad_lucky.too_many", limit=rules.counts[-1])
        numbers[pocket] = int(odds)
    return numbers


def _entries(text: str) -> Iterable[tuple[str, int]]:
    text, start = text.strip(), 0
    while start < len(text) and text.casefold() != "none":
        if not (entry := _ENTRY.match(text, start)):
            raise Refusal("bad_lucky", text=quoted(text))
        yield entry[1], int(entry[2])
        start = entry.end()
