"""From the name of a bet, however it is written, to its pattern of chips."""

import difflib
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from croupier.remark import Remark
from croupier.rules import patterns
from croupier.rules.glossary import glossaries, translations
from croupier.rules.house import CallBet
from croupier.rules.layout import Kind, Position, inside_name, layout
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import AmbiguousBet, IllegalBet, MalformedBet, Refusal
from croupier.rules.vocabulary import COLOURS, KINDS, NAMES, folded, plain
from croupier.rules.wheel import Pocket, Wheel, colour, is_zero, rank, wheels
from croupier.text import quoted

_NUMBER = "[0-9]{1,9}"
_WORD = "|".join(sorted(KINDS, key=len, reverse=True))
_COLOUR = "|".join(COLOURS)
_NEED_NUMBERS = frozenset({*KINDS, "dozen", "column", "neighbours", "neighbors", "final", "complete"})
_KNOWN_WORDS = frozenset(word for name in (*NAMES, *_NEED_NUMBERS) for word in name.split() if word.isalpha())
_NUMBERS = f"{_NUMBER}(?:[-/&,]{_NUMBER})*"
_KIND_FIRST = re.compile(f"(?P<word>{_WORD}) ?(?P<numbers>{_NUMBER}(?:[-/&, ]{_NUMBER})*)")
_KIND_LAST = re.compile(f"(?P<numbers>{_NUMBERS}) (?P<word>{_WORD})")
_COLOURED = re.compile(f"({_NUMBER}) ({_COLOUR})|({_COLOUR}) ({_NUMBER})")
# After a colour, even a dash with a space is a minus sign, since `red - 5` would otherwise be the number 5.
_NEGATIVE = re.compile(f"(?:[a-z] -|(?:{_COLOUR}) ?- )([0-9]+)$")
_NEIGHBOURS = re.compile(
    f"(?:(?:neighbou?rs? (?:of )?|voisins (?:d[eu] )?(?!0\\b))({_NUMBER})"
    f"|({_NUMBER}) (?:(?:and (?:the |its )?)?neighbou?rs?|et (?:les|ses) voisins))"
    f"(?: (?:by|par) ({_NUMBER}))?"
)
_FINAL = re.compile(f"finale?s? (?:en plein |a cheval )?({_NUMBER})(?:[-/]({_NUMBER}))?(?: a cheval)?")
# These refusals say only that some word was not understood.
_NOT_UNDERSTOOD = ("unknown_bet", "not_an_amount", "separator_missing")

Reading = TypeVar("Reading")


def bet_words(typed: str) -> str:
    """The form in which names are compared."""
    return re.sub("^(?:the|le|la|les) | bet$", "", plain(typed))


def pattern_named(wheel: Wheel, typed: str, calls: tuple[CallBet, ...] = ()) -> Pattern:
    """The bet that some words name, in any language. `calls` are the house's own call bets."""
    return in_any_language(lambda text: notation_pattern(wheel, text, calls), typed, calls, lambda found: found.name)


def in_any_language(
    read: Callable[[str], Reading], typed: str, calls: tuple[CallBet, ...], written: Callable[[Reading], str] = str
) -> Reading:
    """What `read` makes of the text or, if the notation has no such words, of its translations, which must agree."""
    try:
        return read(typed)
    except MalformedBet as refusal:
        refusals: list[Refusal] = [refusal]
    readings: dict[str, Reading] = {}
    for text in translations(typed, tuple(call.name for call in calls)):
        try:
            reading = read(text)
            readings.setdefault(written(reading), reading)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(readings) > 1:
        first, second, *_ = readings
        raise AmbiguousBet("two_readings", first=first, second=second)
    if readings:
        return readings.popitem()[1]
    raise max(refusals, key=_helpfulness)


def _helpfulness(refusal: Refusal) -> tuple[bool, ...]:
    is_understood = not isinstance(refusal, MalformedBet)
    return is_understood, refusal.code not in _NOT_UNDERSTOOD, "nearest" in refusal.details


def notation_pattern(wheel: Wheel, typed: str, calls: tuple[CallBet, ...] = ()) -> Pattern:
    """The bet that some of the notation's own words name."""
    if pattern := find_pattern(wheel, typed, calls):
        return pattern
    text = bet_words(typed)
    if text in _NEED_NUMBERS:
        raise MalformedBet("numbers_missing", word=text)
    raise MalformedBet("unknown_bet", bet=quoted(typed), **_spelt_like(wheel, text, calls))


@lru_cache(maxsize=2048)
def find_pattern(wheel: Wheel, typed: str, calls: tuple[CallBet, ...] = ()) -> Pattern | None:
    """The bet, or `None` if the text does not look like one. Text that looks like an illegal bet is refused."""
    text = bet_words(typed)
    for call in calls:
        if text == bet_words(call.name):
            return patterns.own(wheel, call)
    if negative := _NEGATIVE.search(folded(typed)):
        raise MalformedBet("negative_amount", amount=quoted(f"-{negative[1]}"))
    if text in NAMES:
        return _by_name(wheel, NAMES[text])
    if (found := re.fullmatch("(.+) (?:en plein|straight up)", text)) and _is_series(NAMES.get(found[1], "")):
        return patterns.en_plein(wheel, NAMES[found[1]])
    return _with_numbers(wheel, in_figures(wheel, text))


# What goes before "zero" for 0, 00 and so on.
_MULTIPLES = ("", "double ", "triple ", "quadruple ")


def in_figures(wheel: Wheel, text: str) -> str:
    """With the zeros as figures. `triple` also names a trio, so it is a zero only on a wheel that has one."""
    for zeros in range(max(len(wheel.zeros), 2), 0, -1):
        text = re.sub(rf"\b{_MULTIPLES[zeros - 1]}zero\b", "0" * zeros, text)
    return text


def _with_numbers(wheel: Wheel, text: str) -> Pattern | None:
    if re.fullmatch(_NUMBERS, text):
        return patterns.single(_bare(wheel, text))
    if found := _KIND_FIRST.fullmatch(text) or _KIND_LAST.fullmatch(text):
        return patterns.single(_of_kind(wheel, found["word"], found["numbers"], by_lowest=found.re is _KIND_FIRST))
    if found := _COLOURED.fullmatch(text):
        return patterns.single(_coloured(wheel, found[1] or found[4], COLOURS[found[2] or found[3]]))
    if re.fullmatch("neighbou?rs of 0|voisins 0", text) and wheel.series:
        raise AmbiguousBet("ambiguous_neighbours")
    if found := _NEIGHBOURS.fullmatch(text):
        return patterns.neighbours(wheel, wheel.pocket(found[1] or found[2]), int(found[3] or patterns.USUAL_WIDTH))
    if found := _FINAL.fullmatch(text):
        if found[2]:
            return patterns.final_a_cheval(wheel, *sorted(map(int, found.groups())))
        if len(found[1]) > 1:
            raise IllegalBet("final_digit", nearest=f"final {found[1][-1]}")
        return None if "cheval" in text else patterns.final(wheel, int(found[1]))
    if found := re.fullmatch(f"complete? ({_NUMBER})", text):
        return patterns.complete(wheel, wheel.pocket(found[1]))
    return None


def _is_series(name: str) -> bool:
    return any(name in wheel.series for wheel in wheels().values())


def _by_name(wheel: Wheel, name: str) -> Pattern:
    if _is_series(name):
        return patterns.series(wheel, name)
    if name in patterns.FIGURES:
        return patterns.figure(wheel, name)
    if name in patterns.PAIRS:
        return patterns.pair(wheel, name)
    if name in ("top line", "green"):
        zeros = wheel.zeros or (wheel.pocket(0),)
        name = inside_name(zeros if name == "green" else (*zeros, "1", "2", "3"))
    if name not in layout(wheel):
        raise _off_the_layout(name.split("/"))
    return patterns.single(layout(wheel)[name])


def _bare(wheel: Wheel, numbers: str) -> Position:
    pockets = _pockets(wheel, numbers)
    if position := _covering(layout(wheel).values(), pockets):
        return position
    pairs = {patterns.pair(wheel, name).pockets: name for name in patterns.PAIRS}
    run = _run(numbers)
    if nearest := pairs.get(frozenset(run)) or (inside_name(run) in layout(wheel) and inside_name(run)):
        raise AmbiguousBet("ambiguous_range", bet=numbers, nearest=nearest)
    raise _off_the_layout(pockets)


def _coloured(wheel: Wheel, number: str, said: str) -> Position:
    pocket = wheel.pocket(number)
    if colour(pocket) != said:
        raise IllegalBet(
            "wrong_colour", pocket=pocket, colour=Remark(f"pocket.{colour(pocket)}"), said=Remark(f"pocket.{said}")
        )
    return layout(wheel)[pocket]


def _of_kind(wheel: Wheel, word: str, numbers: str, *, by_lowest: bool) -> Position:
    pockets = sorted(_pockets(wheel, numbers), key=rank)
    candidates = [position for position in layout(wheel).values() if position.kind in KINDS[word]]
    for position in candidates:
        covered = sorted(position.pockets, key=rank)
        # Two trios can share their ends, so a trio is always written out.
        trio = position.kind is Kind.STREET and is_zero(covered[0])
        if pockets == covered or (len(covered) > 2 and not trio and pockets == [covered[0], covered[-1]]):
            return position
    starting = [spot for spot in candidates if [min(spot.pockets, key=rank)] == pockets and spot.kind.covers > 2]
    if by_lowest and len(starting) == 1:
        return starting[0]
    # Suggest the position that covers exactly these numbers, or else the only one of that kind that includes them.
    holding = [spot for spot in candidates if spot.pockets.issuperset(pockets)]
    exact = _covering(layout(wheel).values(), _run(numbers)) or _covering(layout(wheel).values(), pockets)
    nearest = exact if exact and len(pockets) > 1 else holding[0] if len(holding) == 1 else None
    hint = {"nearest": nearest.name} if nearest else {}
    raise IllegalBet("not_that_kind", bet=quoted(numbers), word=word, **hint)


def _covering(positions: Iterable[Position], pockets: Sequence[Pocket]) -> Position | None:
    wanted = set(pockets)
    return next((spot for spot in positions if spot.pockets == wanted and len(wanted) == len(pockets)), None)


def _pockets(wheel: Wheel, numbers: str) -> list[Pocket]:
    return [wheel.pocket(number) for number in re.findall(_NUMBER, numbers)]


def _run(numbers: str) -> list[Pocket]:
    """Every number from one end of `7-9` to the other; nothing if the text is not of that form."""
    ends = sorted(map(int, numbers.split("-"))) if re.fullmatch(f"{_NUMBER}-{_NUMBER}", numbers) else (1, 0)
    return [str(number) for number in range(ends[0], ends[1] + 1)]


def _off_the_layout(pockets: Sequence[Pocket]) -> IllegalBet:
    return IllegalBet("not_on_layout", bet=quoted("/".join(pockets)))


def _spelt_like(wheel: Wheel, text: str, calls: tuple[CallBet, ...]) -> dict[str, str]:
    """The detail `nearest`, if one word is misspelt and every close spelling gives the same bet."""
    own = _KNOWN_WORDS.union(*(bet_words(call.name).split() for call in calls))
    known = own.union(*(glossary.meanings for glossary in glossaries()))
    unknown = [word for word in re.findall("[a-z]{3,}", text) if word not in known]
    if len(unknown) != 1:
        return {}
    # A word that starts with another letter is more likely a different word than a slip of the finger.
    alike = [word for word in known if word[0] == unknown[0][0] or word[1:] == unknown[0]]
    meant = set()
    for word in difflib.get_close_matches(unknown[0], alike, 5, 0.75):
        corrected = text.replace(unknown[0], word)
        for spelling in (corrected,) if word in own else translations(corrected):
            with suppress(Refusal):
                if pattern := find_pattern(wheel, spelling, calls):
                    meant.add(pattern.name)
    return {"nearest": meant.pop()} if len(meant) == 1 else {}
