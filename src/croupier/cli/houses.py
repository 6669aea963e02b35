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

_ZERO = {
    "lose": "are lost",
    "half": "get half back",
    "prison": "go to prison",
    "choice": "get half back or go to prison, as the player chooses",
}
_SECOND_ZERO = {
    "hold": "it stays in prison",
    "split": "the house takes half and the rest comes back",
    "halve": "the house takes half, and the rest meets the zero rule again",
    "lose": "it is lost",
}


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


def _procedure(house: HouseRules) -> list[str]:
    """The catalogue's keys for how a round is dealt. The page's rule card has the same sentences."""
    first = "marks" if house.marks_first else "calls"
    return [f"rules.closes.{house.closes}", f"rules.{first}-first.{house.marker}", f"rules.pays-by.{house.pays_by}"]


def _paragraphs(house: HouseRules) -> Iterator[str]:
    turns = "changes direction with every spin" if house.rotor == "alternates" else f"turns {house.rotor}"
    laps = f", for at least {house.fewest_laps} laps" if house.fewest_laps else ""
    yield f"A {house.wheel} wheel. The rotor {turns}, and the ball runs against it{laps}."
    yield " ".join(Remark(key) for key in _procedure(house))
    if favoured := player_favoured(house):
        yield f"These payouts favour the player, so the house loses in the long run: {', '.join(favoured)}."
    if house.wheel.zeros:
        yield f"On a zero, dozens and columns lose, and the even chances {_ZERO[house.zero]}."
    if house.second_zero:
        yield (
            "A stake in prison comes back, with no winnings, if the next number matches it, and is lost if not. "
            f"If zero comes again first, {_SECOND_ZERO[house.second_zero]}."
        )
    chips = f"Value chips, or {house.colour_sets} sets of colour chips" if house.chips == "colour" else "Value chips"
    cap = f" A player may stake {short(house.round_maximum)} in all on one round." if house.round_maximum else ""
    yield f"{chips}; the smallest is {short(house.smallest_chip)}."
    yield f"Limits are for one player's total on one position.{cap}"
    for name, chips in write_house(house)["call_bets"].items():
        yield f'The call bet "{name}" is these chips: {chips}.'
    yield from house.notes
