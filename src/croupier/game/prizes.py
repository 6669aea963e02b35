"""The rules by which a game's places and prizes are given. The game and the verifier both ask this module."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import floor

from croupier.game.commands import Prize
from croupier.game.draw import raffle
from croupier.game.room import Place, TeamPlace
from croupier.rules.money import Cents

# The version of the rules under which a new game is played. docs/record-format.md says how the versions differ.
GAME_RULES = 2
# The record holds only whole numbers that every language can read.
MOST_TICKETS = 10**12


def takes_part(prize: Prize, *, played: bool, enrolled: bool) -> bool:
    """Whether an admitted guest gets a place. Staying away wins nothing, except a raffle for those whom staff know."""
    return played or (enrolled and prize == "raffle")


def tickets(prize: Prize, chips_per_ticket: Cents, held: Cents) -> int:
    return min(1 + held // chips_per_ticket, MOST_TICKETS) if prize == "raffle" and held > 0 else 1


def places(prize: Prize, chips_per_ticket: Cents, seed: str, amounts: Mapping[str, Cents]) -> tuple[Place, ...]:
    """The guests, best first. `amounts` are in the order of joining. Where they decide, the raffle only breaks ties."""
    entered = [Place(guest, amount, tickets(prize, chips_per_ticket, amount)) for guest, amount in amounts.items()]
    drawn = [entered[nth] for nth in raffle(seed, [place.tickets for place in entered])]
    return tuple(drawn if prize == "raffle" else sorted(drawn, key=lambda place: -place.amount))


def without(order: Sequence[Place], guests: Iterable[str], prize: Prize, prize_count: int) -> list[Place]:
    """The order after taking these guests out of it, one after another.

    In a ranking, everybody below moves up. In a raffle the other winners keep their prizes, and the first guest who
    was drawn without one takes the free prize.

    >>> order = [Place(guest, 0, 1) for guest in "abcde"]
    >>> ["".join(place.guest for place in without(order, ["a"], prize, 3)) for prize in ("won", "raffle")]
    ['bcde', 'dbce']
    """
    left = list(order)
    for guest in guests:
        nth = next((nth for nth, place in enumerate(left) if place.guest == guest), None)
        if nth is None:
            continue
        if prize == "raffle" and nth < prize_count < len(left):
            left[nth] = left.pop(prize_count)
        else:
            del left[nth]
    return left


def team_places(members: Iterable[tuple[str, str, Cents]]) -> tuple[TeamPlace, ...]:
    """The teams by their members' average, best first, from each member's team, id and amount.

    Equal averages share a place. They are compared exactly, and given rounded down to the cent.

    >>> for each in team_places([("Owls", "g1", 30), ("Foxes", "g2", 25), ("Owls", "g3", 11)]):
    ...     print(each.place, each.team, each.average)
    1 Foxes 25
    2 Owls 20
    """
    teams: dict[str, dict[str, Cents]] = {}
    for team, guest, amount in members:
        teams.setdefault(team, {})[guest] = amount
    averages = {team: Fraction(sum(amounts.values()), len(amounts)) for team, amounts in teams.items()}
    ranked: list[TeamPlace] = []
    for nth, team in enumerate(sorted(teams, key=lambda team: -averages[team]), 1):
        ties = bool(ranked) and averages[ranked[-1].team] == averages[team]
        ranked.append(TeamPlace(ranked[-1].place if ties else nth, team, tuple(teams[team]), floor(averages[team])))
    return tuple(ranked)
