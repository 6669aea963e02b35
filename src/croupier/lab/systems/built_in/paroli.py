from croupier.lab import System, Table, Wager

STAKES = (1, 2, 4)


class Paroli(System):
    """$summary"""

    wins = 0

    def stake(self, table: Table) -> int:
        return STAKES[self.wins]

    def won(self, table: Table, wager: Wager) -> None:
        self.wins = (self.wins + 1) % len(STAKES)

    def lost(self, table: Table, wager: Wager) -> None:
        self.wins = 0
