from croupier.lab import System


class LawOfTheThird(System):
    """Bet every number that has come in this cycle, until one repeats. Raise the stake when a hit would not recover."""

    def __init__(self):
        self.seen = set()
        self.spent = 0

    def chips(self):
        units = 1
        while units * (36 - len(self.seen)) <= self.spent and units < 25:
            units += 1
        return units

    def bets(self, table):
        units = self.chips()
        for number in self.seen:
            yield units, number

    def saw(self, table, spin):
        if spin.number in self.seen or len(self.seen) >= 18:
            self.seen.clear()
            self.spent = 0
        else:
            self.spent += spin.staked // table.unit
        self.seen.add(spin.number)
