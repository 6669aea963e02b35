"""A house's procedure as the practice table teaches it: when to close, what to do first, and whom to pay first."""

from collections.abc import Mapping, Sequence

from croupier.rules.announcements import phrase
from croupier.rules.house import Closes, HouseRules
from croupier.rules.layout import Kind
from croupier.school.question import Text, text

# The most and the fewest laps that the ball may have to go when the betting is closed. Nobody can judge the very
# moment, so each has some room. None means that the call is in time until the ball rests.
CLOSING_LAPS: Mapping[Closes, tuple[float, float | None]] = {"three-laps": (4, 1), "at-the-drop": (0.5, None)}


def closing_rule(house: HouseRules) -> Text:
    return text(f"rule.close.{house.closes}", call=phrase("close", house.calls))


def marking_rule(house: HouseRules) -> Text:
    """The rule card's sentence on whether the number is called or marked first."""
    return Text(f"rules.{'marks' if house.marks_first else 'calls'}-first.{house.marker}", {})


def paying_rule(house: HouseRules) -> Text:
    """The rule card's sentence on the order of payment."""
    return Text(f"rules.pays-by.{house.pays_by}", {})


def payments(house: HouseRules, guests: Sequence[str]) -> list[tuple[str, list[Kind]]]:
    """The payments in their order, each as a guest and the kinds of bet that are paid to them together."""
    if house.pays_by == "bet":
        return [(guest, [kind]) for kind in reversed(Kind) for guest in guests]
    outside, inside = ([kind for kind in Kind if kind.inside == is_inside] for is_inside in (False, True))
    return [(guest, kinds) for guest in guests for kinds in (outside, inside)]
