"""What becomes of a stake when the ball lands. Every payout in Croupier is decided here."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind, Position
from croupier.rules.lucky import LuckyNumbers
from croupier.rules.money import Cents, players_half
from croupier.rules.wheel import Pocket, is_zero

# A settlement names the version that it was made by. A later one may add rules, and never changes an earlier outcome.
RULES_VERSIONS = range(1, 4)
FIRST_WHEELS = ("single-zero", "double-zero")

Choice: TypeAlias = Literal["half", "prison"]
Fate: TypeAlias = Literal["won", "lost", "half", "imprisoned", "freed", "undecided"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of a stake.

    `returned` goes back to the player, stake included. `held` stays in play: in prison, or awaiting a choice.
    """

    fate: Fate
    returned: Cents = 0
    held: Cents = 0


def rules_version(house: HouseRules) -> int:
    """The first version of the rules that can settle for a house.

    Version 2 has more wheels, and payouts that vary. Version 3 has lucky numbers.
    """
    if house.lucky:
        return 3
    pays_as_usual = all(pays == kind.usually_pays for kind, pays in house.pays.items())
    return 1 if house.wheel.name in FIRST_WHEELS and pays_as_usual else 2


def settle(
    house: HouseRules,
    position: Position,
    stake: Cents,
    pocket: Pocket,
    choice: Choice | None,
    imprisoned: bool = False,
    lucky: LuckyNumbers | None = None,
) -> Outcome:
    """Settle a stake that lay on the layout, or in prison. With no `choice`, one that is offered is left undecided."""
    if imprisoned:
        return _in_prison(house, position, stake, pocket, choice)
    if pocket in position.pockets:
        odds = house.pays[position.kind]
        if lucky and position.kind is Kind.STRAIGHT:
            odds = lucky.get(pocket, odds)
        return Outcome("won", stake * (odds + 1))
    if is_zero(pocket) and position.kind is Kind.EVEN_CHANCE:
        return _on_zero(house, stake, choice)
    return Outcome("lost")


def _in_prison(house: HouseRules, position: Position, stake: Cents, pocket: Pocket, choice: Choice | None) -> Outcome:
    if not is_zero(pocket):
        return Outcome("freed", stake) if pocket in position.pockets else Outcome("lost")
    match house.second_zero:
        case "hold":
            return Outcome("imprisoned", held=stake)
        case "split":
            return surrender(stake)
        case "halve":
            return _on_zero(house, players_half(stake), choice)
        case _:
            return Outcome("lost")


def choose(stake: Cents, choice: Choice) -> Outcome:
    return surrender(stake) if choice == "half" else Outcome("imprisoned", held=stake)


def surrender(stake: Cents) -> Outcome:
    return Outcome("half", players_half(stake))


def _on_zero(house: HouseRules, stake: Cents, choice: Choice | None) -> Outcome:
    if house.zero == "lose":
        return Outcome("lost")
    if house.zero != "choice":
        return choose(stake, house.zero)
    return choose(stake, choice) if choice else Outcome("undecided", held=stake)
