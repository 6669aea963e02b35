"""What becomes of a stake when the ball lands. Every payout in Croupier is decided here."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from croupier.rules.house import HouseRules
from croupier.rules.layout import Kind, Position
from croupier.rules.money import Cents, players_half
from croupier.rules.wheel import ZEROS, Pocket

# A settlement names the version that it was made by. A later one may add rules, and never changes an earlier outcome.
RULES_VERSIONS = range(1, 2)

Choice: TypeAlias = Literal["half", "prison"]
Fate: TypeAlias = Literal["won", "lost", "half", "imprisoned", "freed", "undecided"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """`returned` goes back to the player, stake included. `held` stays in play: in prison, or awaiting a choice."""

    fate: Fate
    returned: Cents = 0
    held: Cents = 0


def settle_stake(house: HouseRules, position: Position, stake: Cents, pocket: Pocket, choice: Choice | None) -> Outcome:
    """Settle a stake on the layout. With no `choice`, one that the house offers is left undecided."""
    if pocket in position.pockets:
        return Outcome("won", stake * (position.kind.pays + 1))
    if pocket in ZEROS and position.kind is Kind.EVEN_CHANCE:
        return _on_zero(house, stake, choice)
    return Outcome("lost")


def settle_prison(
    house: HouseRules, position: Position, stake: Cents, pocket: Pocket, choice: Choice | None
) -> Outcome:
    """Settle a stake that was in prison when the ball was thrown."""
    if pocket not in ZEROS:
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
