"""A slip as it is written: `10 on red; 5 on 17/20 and half on voisins`. `phrases` reads each item."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

from croupier.rules import patterns
from croupier.rules.glossary import glossaries, spellings, translations
from croupier.rules.house import CallBet, HouseRules
from croupier.rules.money import Cents, short
from croupier.rules.naming import pattern_named
from croupier.rules.patterns import Pattern
from croupier.rules.phrases import LONGEST_ITEM, Phrase, read_phrase, stake_on_each
from croupier.rules.refusal import IllegalBet, MalformedBet, Quoting, Refusal
from croupier.rules.vocabulary import folded, plain
from croupier.rules.wheel import Wheel

LONGEST_SLIP = 10_000
# The page sends a slip no longer than this for each chip, so most have been read before.
_ONE_CHIP = 40

_LINE_END = re.compile(r"[;\n\r\v\f\x85\u2028\u2029]")
# A joint is a comma, a plus sign or an "and". It separates two items, unless the text before it ends with the first
# pattern of one of these pairs, and the text from the joint on starts with the second.
_UNBROKEN = [
    (re.compile(before), re.compile(after))
    for before, after in (
        (
            r"\b(each|chacun)( on| sur)? [0-9]([0-9, ]|and|et)*$",
            r"(,|, and|, et|and|et) [0-9]+(,[0-9]+)*( please)?[.!]*$",
        ),
        (r"([0-9]|zero)$", r"(and (the |its )?neighbou?rs?|et [ls]es voisins)\b(?! (of )?[0-9]+ \S)"),
        (r"(dozens?|columns?|cols|douzaines?|colonnes?) [12]$", r"(and|et) [23]($| (by|par|to) )"),
    )
]
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))


@dataclass(frozen=True, slots=True)
class Item:
    """One item of a slip: a total on a pattern, and the text that it was read from."""

    typed: str
    pattern: Pattern
    total: Cents

    def __str__(self) -> str:
        return f"{short(self.total)} on {self.pattern.name}"


def read_slip(
    house: HouseRules,
    text: str,
    purse: Cents | None = None,
    standing: Mapping[str, Cents] | None = None,
    chip: Cents | None = None,
) -> tuple[Item, ...]:
    """Read the items of a slip. Whether the house takes them is a matter for `limits`.

    A share is of the `purse`, and the maximum allows for the player's `standing` stakes. Both come in whole chips, of
    the value `chip` where that is not the house's smallest.
    """
    if len(text) > LONGEST_SLIP:
        raise MalformedBet("slip_too_long", limit=LONGEST_SLIP)
    if len(text) <= _ONE_CHIP and (known := _fixed_items(house.wheel, house.call_bets, text)):
        return known
    items: list[Item] = []
    for typed in _items_of(house.wheel, house.call_bets, text.translate(_INVISIBLE)):
        with Quoting(typed):
            phrase = read_phrase(house.wheel, house.call_bets, typed)
            for pattern in phrase.patterns:
                if phrase.stake == "maximum":
                    items += _to_the_maximum(
                        house, typed, pattern, _totals(items, standing), chip or house.smallest_chip
                    )
                else:
                    items.append(Item(typed, pattern, _total(phrase, pattern, purse, chip or house.smallest_chip)))
    if not items:
        raise MalformedBet("empty_slip")
    return tuple(items)


def write_slip(stakes: Mapping[str, Cents]) -> str:
    return "; ".join(f"{short(stake)} on {position}" for position, stake in stakes.items())


@lru_cache(4096)
def _fixed_items(wheel: Wheel, calls: tuple[CallBet, ...], text: str) -> tuple[Item, ...]:
    """A slip's items if every stake is a plain amount, so that it reads the same for any player. Otherwise none."""
    try:
        texts = _items_of(wheel, calls, text.translate(_INVISIBLE))
        phrases = [(typed, read_phrase(wheel, calls, typed)) for typed in texts]
    except Refusal:
        return ()
    if not all(isinstance(phrase.stake, int) for _, phrase in phrases):
        return ()
    return tuple(
        Item(typed, each, _total(phrase, each, None, 1)) for typed, phrase in phrases for each in phrase.patterns
    )


def _items_of(wheel: Wheel, calls: tuple[CallBet, ...], text: str) -> Iterator[str]:
    """In `5 each on red and odd`, the stake carries over to the positions that have none."""
    for line in _LINE_END.split(text):
        leader = ""
        for item in filter(None, map(str.strip, _parted(line, calls))):
            each_on = stake_on_each(leader) if leader else ""
            if each_on and _is_bare_position(wheel, calls, item):
                yield f"{each_on} {item}"
            else:
                leader = item
                yield item


def _is_bare_position(wheel: Wheel, calls: tuple[CallBet, ...], item: str) -> bool:
    """It must be named in words: in `5 each on dozen 1, 2` the 2 could be a dozen or a number."""
    try:
        read_phrase(wheel, calls, item)
    except Refusal as refusal:
        if refusal.code == "not_a_bet" and re.search("[a-z]", plain(item)):
            with suppress(Refusal):
                return pattern_named(wheel, item, calls).chips == 1
    return False


@cache
def _joint() -> re.Pattern[str]:
    words = "|".join(["and", "et", *spellings("and")])
    return re.compile(rf"(,\s(?:{words})\s|,(?=\s|$)|\+|(?<=\s)(?:{words})(?=\s))", re.IGNORECASE)


def _parted(line: str, calls: tuple[CallBet, ...]) -> Iterator[str]:
    item, *rest = _joint().split(line)
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        before, after = item[-LONGEST_ITEM:], joint + piece[:LONGEST_ITEM]
        if _is_within_a_call(before, joint, piece, calls) or _is_within_a_bet(before, after):
            item += joint + piece
        else:
            yield item
            item = piece
    yield item


def _is_within_a_call(before: str, joint: str, piece: str, calls: tuple[CallBet, ...]) -> bool:
    """Whether the joint is part of the name of a house's own call bet, such as `salt and pepper`."""
    for call in calls:
        parts = [plain(part) for part in _joint().split(f" {call.name} ")]
        for first, between, second in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            if between == plain(joint) and plain(before).endswith(first) and plain(piece).startswith(second):
                return True
    return False


def _is_within_a_bet(before: str, after: str) -> bool:
    """Whether the joint that starts `after` is part of one bet, as in `dozens 1 and 2`, in any language."""
    if any(glossary.spans(folded(before + after), len(folded(before))) for glossary in glossaries()):
        return True
    endings = [plain(text) for text in (before, *translations(before))]
    starts = [plain(text) for text in (after, *translations(after))]
    return any(any(map(ending.search, endings)) and any(map(start.match, starts)) for ending, start in _UNBROKEN)


def _total(phrase: Phrase, pattern: Pattern, purse: Cents | None, chip: Cents) -> Cents:
    stake, times = phrase.stake, pattern.chips if phrase.each else 1
    if isinstance(stake, int):
        return stake * times
    assert not isinstance(stake, str)
    if purse is None:
        raise IllegalBet("no_purse")
    step = chip * pattern.chips
    if total := stake * purse * times // step * step:
        return total
    raise IllegalBet("share_too_small", held=short(purse), needed=short(step), bet=pattern.name)


def _totals(items: list[Item], standing: Mapping[str, Cents] | None) -> Counter[str]:
    totals = Counter(standing)
    for item in items:
        for position, chips in item.pattern.parts:
            totals[position.name] += item.total // item.pattern.chips * chips
    return totals


def _to_the_maximum(house: HouseRules, typed: str, pattern: Pattern, there: Counter[str], chip: Cents) -> list[Item]:
    """What brings each position up to its own maximum: one item, if that keeps the pattern's proportions."""
    if not all(house.limits[spot.kind].has_maximum for spot, _ in pattern.parts):
        raise IllegalBet("no_maximum", bet=pattern.name)
    room = [max(house.limits[spot.kind].maximum - there[spot.name], 0) // chip for spot, _ in pattern.parts]
    if not any(room):
        raise IllegalBet("at_maximum", bet=pattern.name)
    if room == [chips * (sum(room) // pattern.chips) for _, chips in pattern.parts]:
        return [Item(typed, pattern, sum(room) * chip)]
    parts = zip(pattern.parts, room, strict=True)
    return [Item(typed, patterns.single(spot), count * chip) for (spot, _), count in parts if count]
