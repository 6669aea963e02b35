"""`croupier houses`: the list of houses, or one's rule card."""

import textwrap
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

import typer

from croupier.cli.options import JsonOption
from croupier.cli.output import print_json, print_table
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.house_file import built_in_names, load_house
from croupier.rules.house_format import write_house
from croupier.rules.layout import Kind
from croupier.rules.lucky import LuckyRules
from croupier.rules.money import short
from croupier.rules.odds import kind_edges, player_favoured
from croupier.rules.wheel import Wheel
from croupier.text import share


def houses(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A house's name, or a TOML file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the houses, or print one's rule card.

    \b
    Example:
      croupier houses monte-carlo
    """
    if name is None:
        _list([load_house(each) for each in built_in_names()], as_json)
    else:
        _card(load_house(name), as_json)


def _list(every: list[HouseRules], as_json: bool) -> None:
    if as_json:
        print_json({"houses": [_as_json(house) for house in every]})
        return
    print_table(
        ("House", "Wheel", "On zero", "Zero again", "Chips", ">Even-chance edge"),
        (
            (
                house.name,
                house.wheel,
                house.zero if house.wheel.zeros else "",
                house.second_zero or "",
                house.chips,
                share(kind_edges(house, "half")[Kind.EVEN_CHANCE]),
            )
            for house in every
        ),
    )
    print("\nFor a house's full rules: croupier houses NAME")


def _card(house: HouseRules, as_json: bool) -> None:
    if as_json:
        print_json(_as_json(house))
        return
    print(house.title, *map(textwrap.fill, _paragraphs(house)), sep="\n\n", end="\n\n")
    edges = kind_edges(house, "half")
    print_table(
        ("Bet", ">Pays", ">Minimum", ">Maximum", ">House edge"),
        (
            (
                kind,
                f"{house.pays[kind]} to 1",
                short(limit.minimum),
                short(limit.maximum) if limit.has_maximum else "none",
                share(edges[kind]),
            )
            for kind, limit in house.limits.items()
        ),
    )
    if house.lucky:
        _print_lucky(house.lucky, house.wheel)
    if (other := kind_edges(house, "prison")[Kind.EVEN_CHANCE]) != edges[Kind.EVEN_CHANCE]:
        print(f"\nAlways choosing prison makes the edge on an even chance {share(other)}.")


def _print_lucky(lucky: LuckyRules, wheel: Wheel) -> None:
    chances = lucky.chances(wheel)
    is_lucky = sum(chances.values(), Fraction())
    fewest, most = lucky.counts[0], lucky.counts[-1]
    drawn = (
        Remark("rules.lucky.drawn", count=most)
        if fewest == most
        else Remark("rules.lucky.drawn-range", fewest=fewest, most=most)
    )
    print(f"\n{textwrap.fill(' '.join((drawn, Remark('rules.lucky.pays', chance=float(is_lucky)))))}\n")
    print_table(
        (f">{Remark('rules.lucky.odds')}", f">{Remark('rules.lucky.share')}"),
        ((f"{odds} to 1", share(chance / is_lucky)) for odds, chance in chances.items()),
    )


def _as_json(house: HouseRules) -> dict[str, object]:
    return {"name": house.name} | write_house(house) | {"house_edge": kind_edges(house, "half")}


def _paragraphs(house: HouseRules) -> Iterator[str]:
    """The rule card in words. Most of its sentences are those of the page's card."""
    wheel = f"A {house.wheel} wheel. {Remark(f'rules.rotor.{house.rotor}')}"
    yield f"{wheel} {Remark('rules.laps', laps=house.fewest_laps)}" if house.fewest_laps else wheel
    first = "marks" if house.marks_first else "calls"
    procedure = (f"closes.{house.closes}", f"{first}-first.{house.marker}", f"pays-by.{house.pays_by}")
    yield " ".join(Remark(f"rules.{key}") for key in procedure)
    if favoured := player_favoured(house):
        yield Remark("rules.favoured", kinds=favoured)
    if house.wheel.zeros:
        yield Remark(f"rules.zero.{house.zero}")
    if house.second_zero:
        yield f"{Remark('rules.prison')} {Remark(f'rules.second-zero.{house.second_zero}')}"
    chips = f"Value chips, or {house.colour_sets} sets of colour chips" if house.chips == "colour" else "Value chips"
    yield f"{chips}; the smallest is {short(house.smallest_chip)}."
    yield Remark("rules.limits")
    if house.round_maximum:
        yield Remark("rules.round-maximum", amount=short(house.round_maximum))
    for name, chips in write_house(house)["call_bets"].items():
        yield Remark("rules.call-bet", name=name, chips=chips)
    yield from house.notes
