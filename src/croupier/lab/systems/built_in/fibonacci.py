from croupier.lab import System, Table, Wager

STAKES = [1, 1]
# The last is past any table's maximum, so the steps beyond it need no stakes of their own.
while len(STAKES) < 80:
    STAKES.append(STAKES[-2] + STAKES[-1])


class Fibonacci(System):
    """$summary"""

    step = 0

    def stake(self, table: Table) -> int:
        return STAKES[min(self.step, len(STAKES) - 1)]

    def won(self, table: Table, wager: Wager) -> None:
        self.step = max(self.step - 2, 0)

    def lost(self, table: Table, wager: Wager) -> None:
        self.step += 1
