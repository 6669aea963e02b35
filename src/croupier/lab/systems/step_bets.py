"""Reads the bets that a steps file names: in a step's slip, in its `wait`, and after `hit` in a rule.

The notation does the reading. To make it accept a bet that moves, that bet is passed off as one of the house's own
call bets, with the right number of chips.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from croupier.lab.systems.moving import LONGEST_WINDOW, MOVING, RANKING, Ranking, groups_of
from croupier.lab.systems.step_rules import bad_value
from croupier.lab.systems.steps import NOTHING
from croupier.lab.systems.waits import Wait, parts_of_wait
from croupier.remark import Remark
from croupier.rules.house import CallBet, HouseRules, Limit
from croupier.rules.naming import pattern_named
from croupier.rules.notation import LONGEST_SLIP, read_slip
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import Quoting, Refusal
from croupier.rules.vocabulary import plain

MOST_MOVING = 10

_ONE_UNIT = 100
_SPELLINGS = {spelt: name for name in MOVING for spelt in (name, name.replace("our", "or"))}
_LAST = re.compile(r"\b(?:last|previous)\s+(colou?r|dozen|column|number|neighbou?rs|street|six.line|half|parity)\b")


class StepBet(NamedTuple):
    """A position with its units, or a `moving` bet with the units on each of its chips."""

    name: str
    units: int
    moving: bool


def read_bet(house: HouseRules, text: str) -> tuple[StepBet, ...]:
    """A step's slip, whose amounts are units."""
    if text == NOTHING:
        return ()
    moving = _moving_in(house, text)
    try:
        items = read_slip(_with_calls(house, moving), text)
    except Refusal as refusal:
        if refusal.code not in ("no_purse", "at_maximum"):
            raise
        raise Refusal("bad_value", problem=Remark("steps.not-units"), item=refusal.details["item"]) from None
    if sum(item.pattern.name in moving for item in items) > MOST_MOVING:
        raise bad_value(Remark("steps.many-moving", most=MOST_MOVING))
    bets = []
    for item in items:
        pattern = item.pattern
        units, rest = divmod(item.total, _ONE_UNIT * pattern.chips)
        with Quoting(item.typed):
            if rest and pattern.chips == 1:
                raise bad_value(Remark("steps.whole-units"))
            if rest:
                raise bad_value(Remark("steps.whole-chips", bet=pattern.name, chips=pattern.chips))
        if pattern.name in moving:
            bets.append(StepBet(moving[pattern.name][0], units, True))
        else:
            bets += [StepBet(position.name, units * chips, False) for position, chips in pattern.parts]
    return tuple(bets)


def read_wait(house: HouseRules, text: str) -> Wait:
    length, negated, typed = parts_of_wait(text, "wait")
    bet = _one_bet(house, typed)
    if isinstance(bet, str):
        return Wait(length, bet, negated=negated, moving=True)
    pockets = frozenset(house.wheel.pockets) - bet.pockets if negated else bet.pockets
    return Wait(length, bet.name, pockets, negated)


def read_hits(house: HouseRules, text: str) -> list[Pattern | str]:
    """The one bet or the list of bets after `hit`. A bet that moves is given by its name."""
    with suppress(Refusal):
        return [_one_bet(house, text)]
    listed = re.split("[,;]| or ", text[:LONGEST_SLIP].replace(", or ", ", "))
    return [_one_bet(house, each.strip()) for each in dict.fromkeys(listed)]


def ranking_named(name: str) -> Ranking | None:
    """The hot or cold bet that has this name, if it is one."""
    found = RANKING.fullmatch(plain(name))
    return _ranking(found) if found else None


def _one_bet(house: HouseRules, text: str) -> Pattern | str:
    moving = _moving_in(house, text)
    with Quoting(text):
        pattern = pattern_named(house.wheel, text[:200], _with_calls(house, moving).call_bets)
    return moving[pattern.name][0] if pattern.name in moving else pattern


def _moving_in(house: HouseRules, text: str) -> dict[str, tuple[str, int]]:
    """For each way in which the text may spell a moving bet, its standard name and its number of chips."""
    words = plain(text[:LONGEST_SLIP])
    if found := _LAST.search(words):
        # To a dealer the last dozen is the third, and to most who describe a system it is the latest.
        key = "steps.last-or-third" if found[1] in ("dozen", "column") else "steps.last"
        raise bad_value(Remark(key, kind=found[1]))
    moving = {spelt: (name, MOVING[name].chips) for spelt, name in _SPELLINGS.items()}
    for found in RANKING.finditer(words):
        ranking = _ranking(found)
        most = len(groups_of(house.wheel, ranking.kind))
        if not 1 <= ranking.span <= LONGEST_WINDOW:
            raise bad_value(Remark("steps.window", example=str(ranking._replace(span=37)), most=LONGEST_WINDOW))
        if not 1 <= ranking.chips <= most:
            raise bad_value(Remark("steps.groups", bet=found[0], most=most))
        moving[found[0]] = (str(ranking), ranking.chips)
    return moving


def _ranking(found: re.Match[str]) -> Ranking:
    end, count, kind, span = found.groups()
    kind = {"six line": "six-line", "color": "colour"}.get(kind, kind)
    return Ranking(end == "hottest", int(count or 1), kind, int(span or 0))


def _with_calls(house: HouseRules, moving: dict[str, tuple[str, int]]) -> HouseRules:
    """The house with these bets as call bets. It has no room under any maximum, so `maximum on red` is refused."""
    calls = [CallBet(spelt, (("red", chips),)) for spelt, (_, chips) in moving.items()]
    return replace(house, call_bets=(*calls, *house.call_bets), limits=dict.fromkeys(house.limits, Limit(0, 0)))
