from croupier.lab import System, Table, Wager


class OscarsGrind(System):
    """$summary"""

    units = 1
    series_cents = 0

    def stake(self, table: Table) -> int:
        return self.units

    def won(self, table: Table, wager: Wager) -> None:
        self.series_cents += wager.net
        if self.series_cents >= table.unit:
            self.restart()
        else:
            self.units = min(self.units + 1, table.units_to_win(table.unit - self.series_cents))

    def lost(self, table: Table, wager: Wager) -> None:
        self.series_cents += wager.net
