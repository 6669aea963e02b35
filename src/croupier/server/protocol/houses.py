"""A house as the page needs it, so that the page holds no rules of its own."""

from functools import lru_cache
from typing import Any, NotRequired

import tomli_w
from typing_extensions import TypedDict

from croupier.game.room import SET_SIZE
from croupier.rules import patterns
from croupier.rules.announcements import Aside, Phrase, asides, phrase, phrases, result_call
from croupier.rules.house import (
    Chips,
    Closes,
    ClothLayout,
    ClothWords,
    HouseRules,
    Marker,
    PaysBy,
    Rotor,
    SecondZero,
    ZeroRule,
)
from croupier.rules.house_format import write_house
from croupier.rules.layout import Kind
from croupier.rules.limits import rack
from croupier.rules.money import written
from croupier.rules.odds import kind_edges, player_favoured
from croupier.rules.wheel import Colour, Wheel, colour, rank, wheels


class PocketView(TypedDict):
    """A pocket, with the dealer's `call` for it in the house's language and `calls` in that, English and French."""

    pocket: str
    colour: Colour
    call: str
    calls: dict[str, str]


class LuckyOddsView(TypedDict):
    """Odds that a lucky number `pays` to 1, their `weight`, and the `chance` that a given pocket is lucky at them."""

    pays: int
    weight: int
    chance: str


class LuckyRulesView(TypedDict):
    """How lucky numbers are drawn. Each of `counts` is equally likely to be how many a round has. Both lists ascend."""

    counts: list[int]
    odds: list[LuckyOddsView]


class HouseSummary(TypedDict):
    """A house at a glance. `pockets` run clockwise. `house_edge` is the edge on an even chance."""

    name: str
    title: str
    wheel: str
    pockets: list[PocketView]
    zero: ZeroRule
    second_zero: SecondZero | None
    chips: Chips
    house_edge: str
    lucky: NotRequired[LuckyRulesView]


class Houses(TypedDict):
    """The houses that a table can use, the server's default first. With `key_needed`, opening a room takes a key."""

    houses: list[HouseSummary]
    key_needed: bool


class LimitView(TypedDict):
    """The terms of one kind of bet. Without `has_maximum`, `maximum` is the largest amount that the server reads."""

    kind: Kind
    pays: int
    minimum: str
    maximum: str
    has_maximum: bool
    house_edge: str


class PositionView(TypedDict):
    name: str
    kind: Kind
    pockets: list[str]


class CallBetView(TypedDict):
    """A call bet. `parts` gives the number of chips on each position. Neighbours are listed at their usual width."""

    name: str
    family: patterns.Family
    parts: dict[str, int]


class HouseView(HouseSummary):
    """A table's rules. `prison_edge` is the even chances' edge if prison is always chosen.

    `set_size` is the number of chips in each colour. `closing_call` is "no more bets" in the house's language.
    With `calls_fixed` the dealer speaks `calls` to everybody; otherwise each player's own language.
    `phrases` are in the house's language, English and French, and `asides` in the house's alone.
    `neighbours` gives each pocket's pairs of neighbours, the nearest first: a width of 2 takes the first two pairs.
    `head` has the cloth's rows of zeros, the farthest from 1, 2 and 3 first. `favoured` are the kinds of position whose
    payouts favour the player. `closes`, `marker`, `marks_first` and `pays_by` are the procedure, as in a house file.
    """

    positions: list[PositionView]
    call_bets: list[CallBetView]
    neighbours: dict[str, list[list[str]]]
    neighbour_widths: list[int]
    limits: list[LimitView]
    smallest_chip: str
    round_maximum: str | None
    prison_edge: str
    set_size: int
    rotor: Rotor
    fewest_laps: int | None
    closes: Closes
    marker: Marker
    marks_first: bool
    pays_by: PaysBy
    calls: str
    calls_fixed: bool
    phrases: dict[str, dict[Phrase, str]]
    asides: dict[Aside, str]
    closing_call: str
    cloth: ClothWords
    layout: ClothLayout
    head: list[list[str]]
    denominations: list[str]
    favoured: list[Kind]
    notes: list[str]


class HouseDraft(TypedDict):
    """A house that has been checked: its `rules` with the defaults filled in, as keys and as the text of a `file`."""

    house: HouseView
    rules: dict[str, Any]
    file: str
    wheels: list[str]


def _languages_of(house: HouseRules) -> list[str]:
    """The languages in which a house's calls are sent. The page has its reader's in its own catalogue."""
    return list(dict.fromkeys(("en", "fr", house.calls)))


@lru_cache(maxsize=64)
def house_summary(house: HouseRules) -> HouseSummary:
    summary: HouseSummary = {
        "name": house.name,
        "title": house.title,
        "wheel": house.wheel.name,
        "pockets": [
            {
                "pocket": pocket,
                "colour": colour(pocket),
                "call": result_call(pocket, house.calls),
                "calls": {language: result_call(pocket, language) for language in _languages_of(house)},
            }
            for pocket in house.wheel.pockets
        ],
        "zero": house.zero,
        "second_zero": house.second_zero,
        "chips": house.chips,
        "house_edge": str(kind_edges(house, "half")[Kind.EVEN_CHANCE]),
    }
    if lucky := house.lucky:
        chances = lucky.chances(house.wheel)
        summary["lucky"] = {
            "counts": list(lucky.counts),
            "odds": [{"pays": odds, "weight": weight, "chance": str(chances[odds])} for odds, weight in lucky.pays],
        }
    return summary


@lru_cache(maxsize=64)
def house_view(house: HouseRules) -> HouseView:
    edges = kind_edges(house, "half")
    return {
        **house_summary(house),
        "positions": [
            {"name": spot.name, "kind": spot.kind, "pockets": sorted(spot.pockets, key=rank)}
            for spot in house.layout.values()
        ],
        "call_bets": [_call_bet(pattern) for pattern in patterns.call_bets(house)],
        "neighbours": {pocket: _neighbours(house.wheel, pocket) for pocket in house.wheel.pockets},
        "neighbour_widths": list(patterns.WIDTHS),
        "limits": [
            {
                "kind": kind,
                "pays": house.pays[kind],
                "minimum": written(limit.minimum),
                "maximum": written(limit.maximum),
                "has_maximum": limit.has_maximum,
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
        "closes": house.closes,
        "marker": house.marker,
        "marks_first": house.marks_first,
        "pays_by": house.pays_by,
        "calls": house.calls,
        "calls_fixed": house.calls_fixed,
        "phrases": {language: phrases(language) for language in _languages_of(house)},
        "asides": asides(house.calls),
        "closing_call": phrase("close", house.calls),
        "cloth": house.cloth,
        "layout": house.cloth_layout,
        "head": list(map(list, house.wheel.head)),
        "denominations": list(map(written, rack(house))),
        "favoured": player_favoured(house),
        "notes": list(house.notes),
    }


def house_draft(house: HouseRules) -> HouseDraft:
    rules = write_house(house)
    return {"house": house_view(house), "rules": rules, "file": tomli_w.dumps(rules), "wheels": list(wheels())}


def _call_bet(pattern: patterns.Pattern) -> CallBetView:
    parts = {position.name: chips for position, chips in pattern.parts}
    return {"name": pattern.name, "family": pattern.family, "parts": parts}


def _neighbours(wheel: Wheel, pocket: str) -> list[list[str]]:
    arcs = (wheel.around(pocket, width) for width in patterns.WIDTHS)
    return [[arc[0], arc[-1]] for arc in arcs]
