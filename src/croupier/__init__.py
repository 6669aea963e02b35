"""Roulette as real casinos deal it, for play money.

>>> from croupier import House
>>> House.load("french").slip("20 on 17; 100 on black").settle(17).returned
Decimal('920.00')

The names below, and those that `croupier.lab` and `croupier.client` export, are the whole public API.
"""

from croupier.rules.library import Bet, House, Odds, Payout, Prison, Settlement, Slip
from croupier.rules.refusal import AmbiguousBet, IllegalBet, MalformedBet, Refusal

__all__ = [
    "AmbiguousBet",
    "Bet",
    "House",
    "IllegalBet",
    "MalformedBet",
    "Odds",
    "Payout",
    "Prison",
    "Refusal",
    "Settlement",
    "Slip",
]
