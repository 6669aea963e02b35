"""`croupier odds`: the exact odds of a slip, or of every position."""

from dataclasses import asdict
from fractions import Fraction
from typing import Annotated

import typer

from croupier.cli.options import HouseOption, JsonOption, OnZeroOption, PurseOption
from croupier.cli.output import print_json, print_table
from croupier.remark import Remark
from croupier.rules.house_file import DEFAULT_HOUSE
from croupier.rules.library import House, Slip, rules_of
from croupier.rules.odds import kind_edges
from croupier.rules.settlement import Choice
from croupier.rules.wheel import rank
from croupier.text import share


def odds(
    slip: Annotated[str | None, typer.Argument(metavar="[SLIP]", help="Leave it out to list every position.")] = None,
    house: HouseOption = DEFAULT_HOUSE,
    on_zero: OnZeroOption = "half",
    purse: PurseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give the exact odds of a slip, or of every position.

    \b
    Example:
      croupier odds "9 on voisins; 10 on red" --house monte-carlo
    """
    loaded = House.load(house)
    if slip is None:
        _every_position(loaded, on_zero, as_json)
    else:
        _whole_slip(loaded.slip(slip, purse=purse), on_zero, as_json)
    if rules_of(loaded).lucky and not as_json:
        print(f"\n{Remark('lucky.in-edges' if slip is None else 'lucky.in-nets')}")


def _every_position(house: House, on_zero: Choice, as_json: bool) -> None:
    rules = rules_of(house)
    edges = kind_edges(rules, on_zero)
    rows = [(spot.name, spot.kind, edges[spot.kind]) for spot in rules.layout.values()]
    if as_json:
        print_json({"bets": [{"bet": name, "pays": rules.pays[kind], "house_edge": edge} for name, kind, edge in rows]})
        return
    print_table(
        ("Bet", "Kind", ">Pays", ">Wins", ">House edge"),
        (
            (name, kind, f"{rules.pays[kind]} to 1", f"{kind.covers} in {len(house.pockets)}", share(edge))
            for name, kind, edge in rows
        ),
    )


def _whole_slip(slip: Slip, on_zero: Choice, as_json: bool) -> None:
    found = slip.odds(on_zero=on_zero)
    if as_json:
        print_json({"staked": slip.staked} | asdict(found))
        return
    pockets: dict[Fraction, list[str]] = {}
    for pocket in sorted(found.net_by_pocket, key=rank):
        pockets.setdefault(found.net_by_pocket[pocket], []).append(pocket)
    print_table(
        (">Net", ">Chance", "Pockets"),
        (
            (_money(net), f"{len(pockets[net])} in {len(found.net_by_pocket)}", " ".join(pockets[net]))
            for net in sorted(pockets, reverse=True)
        ),
    )
    print(f"\nStaked: {slip.staked}")
    print(f"Expected net: {_money(found.expected_net)}")
    print(f"House edge: {share(found.house_edge)}")
    print(f"Chance of ending ahead: {share(found.p_ahead)}")


def _money(amount: Fraction) -> str:
    """To the cent where that is exact; otherwise the fraction, and roughly what it comes to."""
    return f"{float(amount):+.2f}" if (amount * 100).denominator == 1 else f"{amount} (about {float(amount):+.4f})"
