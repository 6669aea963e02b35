"""A house as the page needs it, so that the page holds no rules of its own."""

from functools import lru_cache
from typing import Any

from croupier.game.room import SET_SIZE
from croupier.rules import patterns
from croupier.rules.calls import PHRASES, result_call
from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind
from croupier.rules.money import written
from croupier.rules.odds import kind_edges
from croupier.rules.wheel import colour, rank
from croupier.server import outgoing as out


@lru_cache(maxsize=64)
def house_summary(house: HouseRules) -> out.HouseSummary:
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
def house_view(house: HouseRules) -> out.HouseView:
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


def _call_bet(pattern: patterns.Pattern) -> out.CallBetView:
    family: Any = "series" if pattern.name in patterns.SERIES else pattern.name.split()[0]
    parts = {position.name: chips for position, chips in pattern.parts}
    return {"name": pattern.name, "family": family, "parts": parts}
