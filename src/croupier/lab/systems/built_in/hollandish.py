from croupier.lab import System, Table, Wager


class Hollandish(System):
    """$summary"""

    units = 1
    played = 0
    three_cents = 0
    series_cents = 0

    def stake(self, table: Table) -> int:
        return self.units

    def won(self, table: Table, wager: Wager) -> None:
        self._count(wager.net)

    def lost(self, table: Table, wager: Wager) -> None:
        self._count(wager.net)

    def _count(self, net: int) -> None:
        self.played += 1
        self.three_cents += net
        self.series_cents += net
        if self.played < 3:
            return
        if self.series_cents >= 0:
            self.restart()
        elif self.three_cents < 0:
            self.units += 2
        self.played = self.three_cents = 0
