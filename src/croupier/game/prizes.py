"""Who takes which place in a game. The game and the verifier both ask this."""

from collections.abc import Mapping

from croupier.game.commands import Prize
from croupier.game.draw import raffle
from croupier.game.room import Place
from croupier.rules.money import Cents

# The record holds only whole numbers that every language can read.
MOST_TICKETS = 10**12


def tickets(prize: Prize, chips_per_ticket: Cents, held: Cents) -> int:
    return min(1 + held // chips_per_ticket, MOST_TICKETS) if prize == "raffle" and held > 0 else 1


def places(prize: Prize, chips_per_ticket: Cents, seed: str, amounts: Mapping[str, Cents]) -> tuple[Place, ...]:
    """`amounts` are by guest, in the order of their joining. Where they decide, the raffle only breaks ties."""
    entered = [Place(guest, amount, tickets(prize, chips_per_ticket, amount)) for guest, amount in amounts.items()]
    drawn = [entered[nth] for nth in raffle(seed, [place.tickets for place in entered])]
    return tuple(drawn if prize == "raffle" else sorted(drawn, key=lambda place: -place.amount))
