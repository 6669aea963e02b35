from croupier.lab import System, Table, Wager


class ReverseLabouchere(System):
    """$summary

    The winnings are taken, and a new line is begun, when the next stake would pass the maximum.
    """

    line = [1, 2, 3, 4]  # noqa: RUF012 - Every session gets its own copy.

    def stake(self, table: Table) -> int:
        return self.line[0] + self.line[-1] if len(self.line) > 1 else self.line[0]

    def won(self, table: Table, wager: Wager) -> None:
        self.line.append(wager.units)
        if self.line[0] + wager.units > table.cap:
            self.restart()

    def lost(self, table: Table, wager: Wager) -> None:
        self.line = self.line[1:-1]
        if not self.line:
            self.restart()
