"""How one item of a slip is phrased: `10 on red`, `red 10`, `voisins by 25`, `half on 17`, `17 to the maximum`.

Every way of reading the words is tried. An item is accepted only if all those that are legal come to the same.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from croupier.rules import patterns
from croupier.rules.glossary import translations
from croupier.rules.house import CallBet
from croupier.rules.layout import layout
from croupier.rules.money import Cents, read_amount, short
from croupier.rules.naming import bet_words, find_pattern, in_any_language, in_figures, notation_pattern
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import AmbiguousBet, IllegalBet, MalformedBet, Refusal
from croupier.rules.vocabulary import NAMES, plain
from croupier.rules.wheel import Wheel

# A sum of money, a share of the purse, or as much as the house takes.
Stake: TypeAlias = Cents | Fraction | Literal["maximum"]

LONGEST_ITEM = 200

_ON = re.compile(r"(?<![a-z])(?:(each|chacun)\s+)?(?:on|sur)(?![a-z])", re.IGNORECASE)
_EACH = re.compile(r"(.+) (?:each|chacun)", re.IGNORECASE)
_BY = re.compile(r"(.+) (?:by|par) (\S.*)", re.IGNORECASE)
_POLITE = re.compile(
    r"^(?:i |[!/])?(?:bet|put|place) | (?:please|pls|svp)[.!]*$|(?<=\S)[.!]+$|(?<=[a-z]):(?= )", re.IGNORECASE
)
_LIST = re.compile(r"[0-9]+(?:(?: ?, ?| |,? (?:and|et) )[0-9]+)+")
_JOINED = re.compile(r"[0-9]+(?:[-/&,][0-9]+)+|[0-9]+ to [0-9]+")
_STAKE_WORDS: dict[str, Stake] = {
    **dict.fromkeys(("all", "all in", "allin", "everything", "tout", "tapis"), Fraction(1)),
    **dict.fromkeys(("half", "moitie"), Fraction(1, 2)),
    **dict.fromkeys(("maximum", "max", "to the maximum", "to the max", "au maximum"), "maximum"),
}


class Phrase(NamedTuple):
    """One reading of an item: a stake on each of some patterns. With `each`, it is the value of every chip."""

    stake: Stake
    patterns: tuple[Pattern, ...]
    each: bool = False

    def __str__(self) -> str:
        """In words that have this reading alone."""
        stake = self.stake
        if isinstance(stake, int):
            return "; ".join(
                f"{short(stake * (each.chips if self.each else 1))} on {each.name}" for each in self.patterns
            )
        amount = f"{float(stake * 100):g}%" if isinstance(stake, Fraction) else stake
        return "; ".join(f"{amount} {'each ' * self.each}on {each.name}" for each in self.patterns)


# A page sends one short item for each chip, so most have been read before.
@lru_cache(1024)
def read_phrase(wheel: Wheel, calls: tuple[CallBet, ...], typed: str) -> Phrase:
    """One item of a slip, in any language."""
    text = " ".join(typed.split())
    if len(text) > LONGEST_ITEM:
        raise MalformedBet("item_too_long", limit=LONGEST_ITEM)
    return in_any_language(lambda words: notation_phrase(wheel, calls, words), text, calls)


def notation_phrase(wheel: Wheel, calls: tuple[CallBet, ...], text: str) -> Phrase:
    """One item of a slip, in the notation's own words."""
    text = _POLITE.sub("", text)
    parts = _ON.split(text)
    if len(parts) > 3:
        raise MalformedBet("separator_missing")
    if len(parts) < 3:
        return _only_reading(wheel, calls, text)
    amount, bet = parts[0].strip(), parts[2].strip()
    if not amount or not bet:
        raise MalformedBet("not_a_bet")
    stake = read_stake(amount)
    return Phrase(
        stake, _each_of(wheel, calls, bet) if parts[1] else (notation_pattern(wheel, bet, calls),), bool(parts[1])
    )


def stake_on_each(typed: str) -> str:
    """The `5 each on` of `5 each on red`, and nothing for an item that is phrased otherwise."""
    for text in (typed, *translations(typed)):
        if found := _ON.search(text):
            if found[1]:
                return text[: found.end()]
            if text == typed:
                break
    return ""


def read_stake(typed: str) -> Stake:
    if word := _STAKE_WORDS.get(bet_words(typed)):
        return word
    if typed.endswith("%"):
        if not 0 < (share := Fraction(read_amount(typed[:-1]), 100_00)) <= 1:
            raise MalformedBet("not_a_share")
        return share
    if amount := read_amount(typed):
        return amount
    raise MalformedBet("zero_stake")


def _each_of(wheel: Wheel, calls: tuple[CallBet, ...], bet: str) -> tuple[Pattern, ...]:
    """What follows `each on`: a list of numbers, or one bet. Figures that could be either are refused."""
    text = in_figures(wheel, bet_words(bet))
    if not _LIST.fullmatch(text) and not _JOINED.fullmatch(text):
        return (notation_pattern(wheel, bet, calls),)
    numbers = [wheel.pocket(number) for number in re.findall("[0-9]+", text)]
    listed = tuple(patterns.single(layout(wheel)[number]) for number in numbers)
    if _LIST.fullmatch(text):
        return listed
    low, high = sorted(map(int, (numbers[0], numbers[-1])))
    is_run = len(numbers) == 2 and bool(re.search("-|to", text)) and high - low > 1
    each = ",".join(map(str, range(low, high + 1)) if is_run else numbers)
    whole = None
    with suppress(Refusal):
        whole = find_pattern(wheel, bet)
    if whole or is_run:
        first = f"on {whole.name}" if whole else f"each on {','.join(numbers)}"
        raise AmbiguousBet("ambiguous_each", bet=text, first=first, second=f"each on {each}")
    return listed


def _only_reading(wheel: Wheel, calls: tuple[CallBet, ...], text: str) -> Phrase:
    """The item has no `on` to say which part is the stake."""
    if bet_words(text) in NAMES:
        raise MalformedBet("not_a_bet")
    readings: dict[str, Phrase] = {}
    refusals: list[Refusal] = []
    for amount, bet, stake_first in _cuts(text):
        each = _EACH.fullmatch(amount)
        try:
            stake = read_stake(each[1] if each else amount)
        except Refusal as refusal:
            if refusal.code != "not_an_amount":
                refusals.append(refusal)
            continue
        try:
            phrase = Phrase(
                stake, _each_of(wheel, calls, bet) if each else (notation_pattern(wheel, bet, calls),), bool(each)
            )
            readings.setdefault(str(phrase), phrase)
        except Refusal as refusal:
            # "10 black 23" is a slip of the tongue, not 23 on "10 black".
            if stake_first and not isinstance(refusal, MalformedBet) and refusal.code != "no_such_pocket":
                raise
            refusals.append(refusal)
    if by := _by(wheel, calls, text, may_refuse=not readings):
        readings.setdefault(str(by), by)
    if len(readings) > 1:
        first, second, *_ = readings
        raise AmbiguousBet("two_readings", first=first, second=second)
    if readings:
        phrase = readings.popitem()[1]
        if whole := _without_a_stake(wheel, text):
            raise AmbiguousBet("two_readings.no-amount", bet=whole.name, first=str(phrase))
        return phrase
    with suppress(Refusal):
        if find_pattern(wheel, text, calls):
            refusals = []
    refusals.sort(key=lambda refusal: not isinstance(refusal, IllegalBet) and "nearest" not in refusal.details)
    raise refusals[0] if refusals else MalformedBet("not_a_bet")


def _without_a_stake(wheel: Wheel, text: str) -> Pattern | None:
    """The bet that the whole item names if its last number is no stake, as in `corner 25 29`."""
    if found := re.fullmatch("([a-z][a-z ]* [0-9]+) ([0-9]+)", bet_words(text)):
        with suppress(Refusal):
            return find_pattern(wheel, f"{found[1]}-{found[2]}")
    return None


def _cuts(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each way to part a stake from a bet, and whether the stake came first. No stake has more than six words."""
    words = text.split()
    for count in range(min(len(words) - 1, 6), 0, -1):
        yield " ".join(words[:count]), " ".join(words[count:]), True
    for count in range(min(len(words) - 1, 6), 0, -1):
        yield " ".join(words[-count:]), " ".join(words[:-count]), False


def _by(wheel: Wheel, calls: tuple[CallBet, ...], text: str, *, may_refuse: bool) -> Phrase | None:
    """`voisins by 25`, as a player calls it: the value of each chip."""
    if not (found := _BY.fullmatch(text)):
        return None
    try:
        is_list = "," in found[1]
        chosen = _each_of(wheel, calls, found[1]) if is_list else (notation_pattern(wheel, found[1], calls),)
        phrase = Phrase(read_stake(found[2]), chosen, each=True)
    except Refusal:
        if may_refuse:
            raise
        return None
    # "neighbours 12 by 3" is also how that bet is printed, at a width of 3.
    if re.match("[a-z]", bet_words(text)) and re.fullmatch("[1-9]", plain(found[2])) and find_pattern(wheel, text):
        raise AmbiguousBet(
            "ambiguous_by",
            first=f"{found[2]} each on {chosen[0].name}",
            second=f"{chosen[0].name} by {found[2]}",
            width=found[2],
        )
    return phrase
