"""From the name of a bet, however it is written, to its pattern of chips."""

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from croupier.rules import patterns
from croupier.rules.layout import Kind, Position, inside_name, layout
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import AmbiguousBet, IllegalBet, MalformedBet, Refusal
from croupier.rules.vocabulary import KINDS, NAMES, plain
from croupier.rules.wheel import ZEROS, Pocket, Wheel, rank
from croupier.text import quoted

_NUMBER = "[0-9]{1,9}"
_WORD = "|".join(sorted(KINDS, key=len, reverse=True))
_NEED_NUMBERS = frozenset({*KINDS, "dozen", "column", "neighbours", "neighbors", "final", "complete"})
_NUMBERS = f"{_NUMBER}(?:[-/&,]{_NUMBER})*"
_WITH_KIND = (
    re.compile(f"(?P<word>{_WORD}) ?(?P<numbers>{_NUMBER}(?:[-/&, ]{_NUMBER})*)"),
    re.compile(f"(?P<numbers>{_NUMBERS}) (?P<word>{_WORD})"),
)
_NEIGHBOURS = re.compile(
    f"(?:(?:neighbou?rs? (?:of )?|voisins (?:d[eu] )?(?!0\\b))({_NUMBER})"
    f"|({_NUMBER}) (?:(?:and (?:the |its )?)?neighbou?rs?|et (?:les|ses) voisins))"
    f"(?: (?:by|par) ({_NUMBER}))?"
)


@lru_cache(maxsize=2048)
def pattern_named(wheel: Wheel, typed: str) -> Pattern:
    text = re.sub("^(?:the|le|la|les) | bet$", "", plain(typed))
    if pattern := _read(wheel, text):
        return pattern
    if text in _NEED_NUMBERS:
        raise MalformedBet("numbers_missing", 'Give the numbers after "{word}".', word=text)
    raise MalformedBet("unknown_bet", 'There is no bet called "{bet}".', bet=quoted(typed), **_spelt_like(wheel, text))


def _read(wheel: Wheel, text: str) -> Pattern | None:
    """Nothing, if the text has no form that a bet has."""
    if text in NAMES:
        return _by_name(wheel, NAMES[text])
    text = re.sub(r"\bzero\b", "0", re.sub(r"\bdouble zero\b", "00", text))
    if re.fullmatch(_NUMBERS, text):
        return patterns.single(_bare(wheel, text))
    if found := _WITH_KIND[0].fullmatch(text) or _WITH_KIND[1].fullmatch(text):
        return patterns.single(_of_kind(wheel, found["word"], found["numbers"]))
    if re.fullmatch("neighbou?rs of 0|voisins 0", text) and wheel is Wheel.SINGLE_ZERO:
        raise AmbiguousBet(
            "ambiguous_neighbours",
            'That could be the series, "voisins", or the five numbers of "neighbours 0". Write the one you mean.',
        )
    if found := _NEIGHBOURS.fullmatch(text):
        return patterns.neighbours(wheel, wheel.pocket(found[1] or found[2]), int(found[3] or patterns.USUAL_WIDTH))
    if found := re.fullmatch(f"finale?s? ({_NUMBER})", text):
        if len(found[1]) > 1:
            raise IllegalBet("final_digit", "A final is one digit, from 0 to 9.", nearest=f"final {found[1][-1]}")
        return patterns.final(wheel, int(found[1]))
    if found := re.fullmatch(f"complete? ({_NUMBER})", text):
        return patterns.complete(wheel, wheel.pocket(found[1]))
    return None


def _by_name(wheel: Wheel, name: str) -> Pattern:
    if name in patterns.SERIES:
        return patterns.series(wheel, name)
    if name == "top line":
        name = inside_name({"1", "2", "3", *ZEROS.intersection(wheel.pockets)})
    if name not in layout(wheel):
        raise _off_the_layout(wheel, name.split("/"))
    return patterns.single(layout(wheel)[name])


def _bare(wheel: Wheel, numbers: str) -> Position:
    pockets = _pockets(wheel, numbers)
    for position in layout(wheel).values():
        if sorted(pockets) == sorted(position.pockets):
            return position
    if run := layout(wheel).get(inside_name(_run(numbers))):
        raise AmbiguousBet(
            "ambiguous_range",
            "{bet} could be two numbers, which do not touch, or the whole run between them.",
            bet=numbers,
            nearest=run.name,
        )
    raise _off_the_layout(wheel, pockets)


def _of_kind(wheel: Wheel, word: str, numbers: str) -> Position:
    pockets = sorted(_pockets(wheel, numbers), key=rank)
    candidates = [position for position in layout(wheel).values() if position.kind in KINDS[word]]
    for position in candidates:
        covered = sorted(position.pockets, key=rank)
        # Two trios can share their ends, so a trio is always written out.
        trio = position.kind is Kind.STREET and covered[0] in ZEROS
        if pockets == covered or (len(covered) > 2 and not trio and pockets == [covered[0], covered[-1]]):
            return position
    nearest = layout(wheel).get(inside_name(pockets)) if len(pockets) > 1 else None
    if nearest is None and candidates:
        nearest = _nearest(candidates, _run(numbers) or pockets)
    hint = {"nearest": nearest.name} if nearest else {}
    raise IllegalBet("not_that_kind", "{bet} is no {word} on this layout.", bet=quoted(numbers), word=word, **hint)


def _pockets(wheel: Wheel, numbers: str) -> list[Pocket]:
    return [wheel.pocket(number) for number in re.findall(_NUMBER, numbers)]


def _run(numbers: str) -> list[Pocket]:
    """Every number from one end of `7-9` to the other; nothing if the text is not of that form."""
    ends = sorted(map(int, numbers.split("-"))) if re.fullmatch(f"{_NUMBER}-{_NUMBER}", numbers) else (1, 0)
    return [str(number) for number in range(ends[0], ends[1] + 1)]


def _off_the_layout(wheel: Wheel, pockets: Sequence[Pocket]) -> IllegalBet:
    size = min(len(set(pockets).intersection(wheel.pockets)), Kind.SIX_LINE.covers)
    inside = [spot for spot in layout(wheel).values() if spot.kind.inside and spot.kind.covers >= size]
    return IllegalBet(
        "not_on_layout",
        "No chip can cover {bet} on this layout.",
        bet=quoted("/".join(pockets)),
        nearest=_nearest(inside, pockets).name,
    )


def _nearest(positions: Sequence[Position], pockets: Sequence[Pocket]) -> Position:
    """The position most like the pockets: the first of those with the greatest share in common."""
    return max(positions, key=lambda spot: len(spot.pockets.intersection(pockets)) / len(spot.pockets.union(pockets)))


def _spelt_like(wheel: Wheel, text: str) -> dict[str, str]:
    """The detail `nearest`, if mending the spelling gives a bet that this wheel has."""
    word, _, numbers = text[:40].rpartition(" ")
    close = [] if word in _NEED_NUMBERS else difflib.get_close_matches(word, _NEED_NUMBERS, 1, 0.75)
    # Only letters are mended: "column 4" is no misspelling of "column 1".
    figures = re.findall("[0-9]+", text)
    names = [name for name in NAMES if re.findall("[0-9]+", name) == figures]
    for spelling in [f"{each} {numbers}" for each in close] + difflib.get_close_matches(text[:40], names, 1, 0.7):
        with suppress(Refusal):
            if pattern := _read(wheel, spelling):
                return {"nearest": pattern.name}
    return {}
