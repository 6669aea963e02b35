"""A system file as the first version of the format allowed it. It uses every part, and must never be edited."""

from croupier.lab import System, Table, Wager

LADDER = (1, 2, 3, 5, 8)
PATIENCE = 3


def at_least_one(units):
    return units if units > 0 else 1


class Everything(System):
    """Climb a ladder after losses, pay off old debts, and watch after a bad run."""

    rung = 0
    losses: int = 0
    watching = False
    down_cents = 0
    line = [1, 2]

    def stake(self, table: Table) -> int:
        if self.watching:
            return 0
        wanted = LADDER[self.rung] + (self.line[0] if self.line else 0)
        enough = table.units_to_win(table.goal - table.bankroll)
        return at_least_one(min(wanted, enough, table.cap + 1, table.bankroll // table.unit))

    def won(self, table: Table, wager: Wager) -> None:
        self.watching = False
        self.down_cents -= wager.net
        if wager.units:
            self.rung, self.losses = max(self.rung - 1, 0), 0
            self.line = self.line[1:]
        if self.down_cents <= -2 * table.unit:
            self.restart()

    def lost(self, table: Table, wager: Wager) -> None:
        self.down_cents -= wager.net
        if not self.watching:
            self.rung = (self.rung + 1) % len(LADDER)
            self.losses += 1
            self.watching = self.losses >= PATIENCE
            if len(self.line) < 4:
                self.line.append(wager.units // 2)
