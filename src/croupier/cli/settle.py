"""`croupier settle`: what a slip returns on given spins."""

import re
from dataclasses import asdict
from typing import Annotated

import typer

from croupier.cli.options import HouseOption, JsonOption, OnZeroOption, PurseOption
from croupier.cli.output import print_json, print_table
from croupier.rules.house_file import DEFAULT_HOUSE
from croupier.rules.library import House
from croupier.rules.refusal import Refusal


def settle(
    slip: Annotated[str, typer.Argument(metavar="SLIP", help='The bets, such as "10 on red; 5 on 17/20".')],
    spins: Annotated[str, typer.Option(metavar="POCKETS", help="The numbers that came up, in order: 0,0,12.")],
    house: HouseOption = DEFAULT_HOUSE,
    on_zero: OnZeroOption = "half",
    lucky: Annotated[
        list[str] | None,
        typer.Option(metavar="NUMBERS", help='The first spin\'s lucky numbers and odds: "17=499, 5=49", or none.'),
    ] = None,
    purse: PurseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Settle a slip on given spins.

    The slip is placed once, before the first spin. Later spins only resolve prison.

    \b
    Example:
      croupier settle "10 on red; 1 on 0" --spins 0,0,12 --on-zero prison
    """
    loaded = House.load(house)
    bets = loaded.slip(slip, purse=purse)
    pockets = re.findall(r"[^,;\s]+", spins)
    if not pockets:
        raise Refusal("no_spins")
    settlement = bets.settle(*pockets, on_zero=on_zero, lucky=",".join(lucky) if lucky else None)
    if as_json:
        print_json(asdict(settlement) | {"prison": dict(settlement.prison)})
        return
    print_table(
        (">Spin", "Bet", ">Stake", "Result", ">Winnings", ">Returned"),
        ((each.pocket, each.bet, each.stake, each.fate, each.winnings, each.returned) for each in settlement.payouts),
    )
    staked, returned, held = settlement.staked, settlement.returned, settlement.imprisoned
    ending = f"with {held} still in prison" if held else f"net {settlement.net:+}"
    print(f"\nStaked {staked}, returned {returned}, {ending}.")
