"""The built-in system `best`, which makes the bets that `solving.py` finds."""

from typing import TYPE_CHECKING, NamedTuple

from croupier.lab.systems.format import Spin, Table
from croupier.lab.systems.loading import BEST, summary_of
from croupier.lab.systems.strategy import Bets, Strategy, Traits
from croupier.rules.house import HouseRules
from croupier.rules.patterns import single
from croupier.rules.refusal import Refusal

if TYPE_CHECKING:
    from croupier.lab.play.best.solving import BestPlay


class Clock(NamedTuple):
    """The state: the spins that are left, or 0 if they make no difference, and whether a bet has been made."""

    spins_left: int
    has_bet: bool


class Best(Strategy):
    """The best possible play. Until it is given a `BestPlay` for the session's terms, it is only a name."""

    name, summary = BEST, summary_of(BEST)
    chooses = sees = True
    traits = Traits(pure=True, reads_bankroll=True, reads_peak=False, measures_peak=False, throws_dice=False)

    def __init__(self, play: "BestPlay | None" = None) -> None:
        self.play = play
        self.start = Clock((play.terms.spins or 0) if play and play.counts_spins else 0, False)

    def bets(self, state: Clock, table: Table, house: HouseRules) -> tuple[Bets, bool]:
        assert self.play
        bet = self.play.bet(table.bankroll, state.spins_left) or self.play.cheapest_bet
        return [(bet.units, single(position)) for position in bet.positions], False

    def saw(self, state: Clock, table: Table, spin: Spin) -> tuple[Clock, bool]:
        """It stops once the goal is out of reach, since any further bet could only lose money on average."""
        assert self.play
        state = Clock(max(state.spins_left - 1, 0), state.has_bet or spin.staked > 0)
        return state, self.play.is_hopeless(table.bankroll, state.spins_left)

    def restarted(self, state: Clock, table: Table) -> Clock:
        return state

    def at_start(self, state: Clock) -> bool:
        return not state.has_bet

    def described(self, state: Clock) -> str:
        return f"{state.spins_left} spins left" if state.spins_left > 1 else ""

    def not_taken(self, state: Clock, problem: str) -> Refusal:
        raise AssertionError("Every bet that it chooses among is within the limits.")
