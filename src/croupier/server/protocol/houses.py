"""A house as the page needs it, so that the page holds no rules of its own."""

from functools import lru_cache
from typing import Any, Literal

from typing_extensions import TypedDict

from croupier.game.room import SET_SIZE
from croupier.rules import patterns
from croupier.rules.announcements import PHRASES, result_call
from croupier.rules.house import Chips, HouseRules, Language, Rotor, SecondZero, ZeroRule
from croupier.rules.layout import Kind
from croupier.rules.money import written
from croupier.rules.odds import kind_edges
from croupier.rules.wheel import Colour, Wheel, colour, rank


class PocketView(TypedDict):
    pocket: str
    colour: Colour
    call: str


class HouseSummary(TypedDict):
    """`pockets` run clockwise. `house_edge` is the edge on an even chance."""

    name: str
    title: str
    wheel: Wheel
    pockets: list[PocketView]
    zero: ZeroRule
    second_zero: SecondZero | None
    chips: Chips
    house_edge: str


class Houses(TypedDict):
    """The houses that a table can use, the server's default first. With `key_needed`, opening a room takes a key."""

    houses: list[HouseSummary]
    key_needed: bool


class LimitView(TypedDict):
    kind: Kind
    pays: int
    minimum: str
    maximum: str
    house_edge: str


class PositionView(TypedDict):
    name: str
    kind: Kind
    pockets: list[str]


class CallBetView(TypedDict):
    """`parts` gives the number of chips on each position. Neighbours are listed at their usual width."""

    name: str
    family: Literal["series", "final", "neighbours", "complete"]
    parts: dict[str, int]


class HouseView(HouseSummary):
    """A table's rules. `prison_edge` is the even chances' edge if prison is always chosen.

    `set_size` is the number of chips in each colour. `closing_call` is "no more bets" in the house's language.
    """

    positions: list[PositionView]
    call_bets: list[CallBetView]
    neighbour_widths: list[int]
    limits: list[LimitView]
    smallest_chip: str
    round_maximum: str | None
    prison_edge: str
    set_size: int
    rotor: Rotor
    fewest_laps: int | None
    calls: Language
    closing_call: str
    cloth: Language
    notes: list[str]


@lru_cache(maxsize=64)
def house_summary(house: HouseRules) -> HouseSummary:
    return {
        "name": house.name,
        "title": house.title,
        "wheel": house.wheel,
        "pockets": [
            {"pocket": pocket, "colour": colour(pocket), "call": result_call(pocket, house.calls)}
            for pocket in house.wheel.pockets
        ],
        "zero": house.zero,
        "second_zero": house.second_zero,
        "chips": house.chips,
        "house_edge": str(kind_edges(house, "half")[Kind.EVEN_CHANCE]),
    }


@lru_cache(maxsize=64)
def house_view(house: HouseRules) -> HouseView:
    edges = kind_edges(house, "half")
    return {
        **house_summary(house),
        "positions": [
            {"name": spot.name, "kind": spot.kind, "pockets": sorted(spot.pockets, key=rank)}
            for spot in house.layout.values()
        ],
        "call_bets": [_call_bet(pattern) for pattern in patterns.call_bets(house.wheel)],
        "neighbour_widths": list(patterns.WIDTHS),
        "limits": [
            {
                "kind": kind,
                "pays": kind.pays,
                "minimum": written(limit.minimum),
                "maximum": written(limit.maximum),
                "house_edge": str(edges[kind]),
            }
            for kind, limit in house.limits.items()
        ],
        "smallest_chip": written(house.smallest_chip),
        "round_maximum": written(house.round_maximum) if house.round_maximum else None,
        "prison_edge": str(kind_edges(house, "prison")[Kind.EVEN_CHANCE]),
        "set_size": SET_SIZE,
        "rotor": house.rotor,
        "fewest_laps": house.fewest_laps,
        "calls": house.calls,
        "closing_call": PHRASES[house.calls]["close"],
        "cloth": house.cloth,
        "notes": list(house.notes),
    }


def _call_bet(pattern: patterns.Pattern) -> CallBetView:
    family: Any = "series" if pattern.name in patterns.SERIES else pattern.name.split()[0]
    parts = {position.name: chips for position, chips in pattern.parts}
    return {"name": pattern.name, "family": family, "parts": parts}
