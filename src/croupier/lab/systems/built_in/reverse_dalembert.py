from croupier.lab import System, Table, Wager


class ReverseDalembert(System):
    """$summary"""

    units = 1

    def stake(self, table: Table) -> int:
        return self.units

    def won(self, table: Table, wager: Wager) -> None:
        self.units = wager.units + 1

    def lost(self, table: Table, wager: Wager) -> None:
        self.units = max(wager.units - 1, 1)
