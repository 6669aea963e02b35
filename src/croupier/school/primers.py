"""What a trainee is told before the first round of each drill, and before a first shift."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from croupier.rules.announcements import phrases, result_call
from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind
from croupier.rules.patterns import series
from croupier.school import procedure
from croupier.school.drills import call_bets, neighbours, zero
from croupier.school.papers import Drill
from croupier.school.question import Stack, Step, Text, text

Subject: TypeAlias = Drill | Literal["table"]

_EXAMPLE_STAKE = 20
_EXAMPLE_POCKET = "17"


@dataclass(frozen=True, slots=True)
class Primer:
    """An introduction to a subject: its method, some examples and facts to learn.

    The page pictures each example. It lights its pockets in the wheel, or lays a chip each time it names a position.
    """

    method: Text
    examples: list[Step]
    facts: list[Text]


def primer(house: HouseRules, subject: Subject) -> Primer:
    return Primer(text(f"primer.{subject}"), _examples(house, subject), _facts(house, subject))


def _examples(house: HouseRules, subject: Subject) -> list[Step]:
    wheel = house.wheel
    if subject == "neighbours":
        arc = wheel.around(_EXAMPLE_POCKET, 2)
        runs = {name: neighbours.clockwise(wheel, series(wheel, name).pockets) for name in wheel.series}
        return [
            Step(text("primer.around", pocket=_EXAMPLE_POCKET, arc=" ".join(arc)), arc),
            *(Step(text("primer.series", bet=name, run=" ".join(run)), run) for name, run in runs.items()),
        ]
    if subject == "call-bets":
        own = {call.name: [name for name, chips in call.parts for _ in range(chips)] for call in house.call_bets}
        return [
            Step(text("primer.call", bet=name, chips=len(on), positions=_listed(on)), tuple(on))
            for name, on in {**wheel.series, **own}.items()
        ]
    return []


def _facts(house: HouseRules, subject: Subject) -> list[Text]:
    wheel = house.wheel
    inside = {kind: pays for kind, pays in house.pays.items() if kind.inside}
    match subject:
        case "payouts":
            lines = [
                text("primer.times", kind=kind, pays=pays, table=", ".join(str(pays * chips) for chips in range(1, 11)))
                for kind, pays in inside.items()
            ]
            if house.lucky:
                lines.append(text("primer.lucky", odds=tuple(map(str, house.lucky.odds))))
            return lines
        case "pictures":
            lines = [text(f"primer.lies.{kind}", pays=pays) for kind, pays in inside.items()]
            return [*lines, text("primer.first-four")] if len(wheel.zeros) == 1 else lines
        case "cash":
            return [text("primer.cash-example")]
        case "neighbours":
            return [text("neighbours.order", arc=" ".join(wheel.pockets))]
        case "call-bets":
            defined = (line for family in call_bets.DEFINED for line in call_bets.definition(house, family))
            return [*defined, text("primer.sum")]
        case "zero":
            stake, first = _EXAMPLE_STAKE * house.limits[Kind.EVEN_CHANCE].minimum, wheel.zeros[0]
            cases = [(Stack("dozen 1", stake), first), (Stack("red", stake), first)]
            if house.second_zero:
                cases += [(Stack("red", stake, imprisoned=True), pocket) for pocket in ("1", "2", first)]
            return [zero.fate_step(house, stack, pocket).text for stack, pocket in cases]
        case "table":
            return _procedure(house)
        case "calls":
            examples = (result_call(pocket, house.calls) for pocket in ("7", "26", *wheel.zeros[:1]))
            return [*(text("primer.quoted", call=call) for call in examples), text("calls.colours")]


def _procedure(house: HouseRules) -> list[Text]:
    calls = phrases(house.calls)
    return [
        text("primer.open", call=calls["open"]),
        text(f"rule.rotor-{house.rotor}"),
        text("rule.against"),
        procedure.closing_rule(house),
        text("primer.no-spin", call=calls["no_spin"]),
        *([text("rule.too-few-laps", call=calls["no_spin"], laps=house.fewest_laps)] if house.fewest_laps else []),
        text("primer.again", call=calls["again"]),
        procedure.marking_rule(house),
        procedure.paying_rule(house),
    ]


def _listed(positions: Sequence[str]) -> str:
    return ", ".join(name if chips == 1 else f"{chips} \u00d7 {name}" for name, chips in Counter(positions).items())
