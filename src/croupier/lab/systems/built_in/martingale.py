from croupier.lab import System, Table, Wager


class Martingale(System):
    """$summary"""

    units = 1

    def stake(self, table: Table) -> int:
        return self.units

    def won(self, table: Table, wager: Wager) -> None:
        self.units = 1

    def lost(self, table: Table, wager: Wager) -> None:
        self.units = 2 * wager.units
