from croupier.lab import System


class Recent(System):
    """One unit on each different number of the last twelve."""

    last = []

    def bets(self, table):
        numbers = []
        numbers.extend(n for n in self.last if n not in numbers)
        for n in numbers:
            yield 1, n

    def saw(self, table, spin):
        self.last = self.last[-11:] + [spin.number]
