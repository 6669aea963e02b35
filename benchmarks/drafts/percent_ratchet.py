import math

from croupier.lab import System


class PercentRatchet(System):
    """Stake half a percent of the bankroll on two columns, half as much again after a loss, with a trailing stop."""

    RISK = 0.005

    def __init__(self):
        self.multiplier = 1.0
        self.floor = 0

    def begin(self, table):
        self.floor = table.opening * 0.6

    def bets(self, table):
        base = table.bankroll * self.RISK / table.unit
        units = max(1, math.ceil(base * self.multiplier / 2))
        yield units, "column 2"
        yield units, "column 3"

    def won(self, table, wager):
        self.multiplier = max(1.0, self.multiplier / 1.5)
        self.floor = max(self.floor, 0.75 * table.bankroll)

    def lost(self, table, wager):
        self.multiplier = min(self.multiplier * 1.5, 20)
        if table.bankroll < self.floor:
            self.stop()
