"""What a trainee is told before the first round of each drill."""

from collections import Counter
from collections.abc import Sequence

from croupier.rules.announcements import result_call
from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind
from croupier.rules.patterns import series
from croupier.school.drills import neighbours, zero
from croupier.school.papers import Drill
from croupier.school.question import Stack, Text, text

_EXAMPLE_STAKE = 20


def primer(house: HouseRules, drill: Drill) -> list[Text]:
    return [text(f"primer.{drill}"), *_facts(house, drill)]


def _facts(house: HouseRules, drill: Drill) -> list[Text]:
    wheel = house.wheel
    inside = {kind: pays for kind, pays in house.pays.items() if kind.inside}
    match drill:
        case "payouts":
            return [
                text("primer.table", kind=kind, pays=pays, table=", ".join(str(pays * chips) for chips in range(1, 11)))
                for kind, pays in inside.items()
            ]
        case "pictures":
            lines = [text(f"primer.lies.{kind}", pays=pays) for kind, pays in inside.items()]
            return [*lines, text("primer.first-four")] if len(wheel.zeros) == 1 else lines
        case "cash":
            return [text("primer.cash-example")]
        case "neighbours":
            runs = {name: neighbours.clockwise(wheel, series(wheel, name).pockets) for name in wheel.series}
            lines = [text("primer.series", bet=name, run=" ".join(run)) for name, run in runs.items()]
            return [text("neighbours.order", arc=" ".join(wheel.pockets)), *lines]
        case "call-bets":
            own = {call.name: [name for name, chips in call.parts for _ in range(chips)] for call in house.call_bets}
            lines = [
                text("primer.call", bet=name, chips=len(on), positions=_listed(on))
                for name, on in {**wheel.series, **own}.items()
            ]
            return [*lines, text("call-bets.final"), text("call-bets.complete"), text("primer.sum")]
        case "zero":
            stake, first = _EXAMPLE_STAKE * house.limits[Kind.EVEN_CHANCE].minimum, wheel.zeros[0]
            cases = [(Stack("dozen 1", stake), first), (Stack("red", stake), first)]
            if house.second_zero:
                cases += [(Stack("red", stake, imprisoned=True), pocket) for pocket in ("1", "2", first)]
            return [zero.fate_step(house, stack, pocket).text for stack, pocket in cases]
        case "calls":
            examples = (result_call(pocket, house.calls) for pocket in ("7", "26", *wheel.zeros[:1]))
            return [*(text("primer.quoted", call=call) for call in examples), text("calls.colours")]


def _listed(positions: Sequence[str]) -> str:
    return ", ".join(name if chips == 1 else f"{chips} \u00d7 {name}" for name, chips in Counter(positions).items())
