from croupier.lab import System, Table, Wager


class Labouchere(System):
    """$summary"""

    line = [1, 2, 3, 4]  # noqa: RUF012 - Every session gets its own copy.

    def stake(self, table: Table) -> int:
        return self.line[0] + self.line[-1] if len(self.line) > 1 else self.line[0]

    def won(self, table: Table, wager: Wager) -> None:
        self.line = self.line[1:-1]
        if not self.line:
            self.restart()

    def lost(self, table: Table, wager: Wager) -> None:
        self.line.append(wager.units)
