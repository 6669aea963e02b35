"""Papers: the questions that a house, a drill, a level and a seed lead to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Literal, TypeAlias, get_args

from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal
from croupier.school.drills import call_bets, calls, cash, neighbours, payouts, pictures, zero
from croupier.school.question import Level, Question

Drill: TypeAlias = Literal["payouts", "pictures", "cash", "neighbours", "call-bets", "zero", "calls"]

_DRILLS = {
    "payouts": payouts.question,
    "pictures": pictures.question,
    "cash": cash.question,
    "neighbours": neighbours.question,
    "call-bets": call_bets.question,
    "zero": zero.question,
    "calls": calls.question,
}
# The table test goes through these in turn. Pictures are most of a dealer's day.
_TESTED: tuple[Drill, ...] = (
    *("payouts", "pictures", "calls", "neighbours", "pictures"),
    *("call-bets", "zero", "payouts", "pictures", "cash"),
)
ROUND_LENGTH, TEST_LENGTH, PASS_MARK = 10, 20, 18
SEEDS = range(10**9)
_TRIES = 12


@dataclass(frozen=True, slots=True)
class Card:
    """A question, with the `number` that seeds it, so that the page can ask for the same question again."""

    drill: Drill
    number: int
    question: Question


def drills_of(house: HouseRules) -> list[Drill]:
    lacking = {"zero": not zero.applies(house), "call-bets": not call_bets.applies(house)}
    return [drill for drill in get_args(Drill) if not lacking.get(drill)]


def card(house: HouseRules, drill: Drill, level: Level, number: int) -> Card:
    if drill not in (drills := drills_of(house)):
        raise Refusal("no_such_drill", drill=drill, house=house.title, drills=", ".join(drills))
    return Card(drill, number, _DRILLS[drill](house, level, Random(f"{drill} {level} {number}")))


def paper(house: HouseRules, kind: Drill | Literal["test"], level: Level, seed: int, count: int) -> list[Card]:
    """The first `count` questions for a seed. A longer paper starts with the questions of a shorter one."""
    return list(islice(_cards(house, kind, level, seed), count))


def seconds_allowed(cards: list[Card]) -> int:
    """The time for a table test: a quarter more than its questions' par, rounded up to a half minute."""
    return -(-sum(each.question.par for each in cards) * 5 // (4 * 30)) * 30


def _cards(house: HouseRules, kind: Drill | Literal["test"], level: Level, seed: int) -> Iterator[Card]:
    """Questions without end. One is repeated only if several tries in a row find no new one."""
    rng, asked = Random(f"{kind} {seed}"), set()
    for drill in cycle([each for each in _TESTED if each in drills_of(house)] if kind == "test" else [kind]):
        for _ in range(_TRIES):
            drawn = card(house, drill, level, rng.choice(SEEDS))
            gist = repr((drill, drawn.question.prompt, [part.answer for part in drawn.question.parts]))
            if gist not in asked:
                break
        asked.add(gist)
        yield drawn
