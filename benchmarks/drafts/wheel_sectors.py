from croupier.lab import System

WHEEL = [0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10]
WHEEL += [5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26]


def neighbours(number, reach=2):
    at = WHEEL.index(number)
    return [WHEEL[(at + offset) % len(WHEEL)] for offset in range(-reach, reach + 1)]


class WheelSectors(System):
    """Play the last two numbers with their neighbours, and add a unit after every three misses."""

    last = []
    misses = 0

    def bets(self, table):
        covered = set()
        for number in self.last:
            covered.update(neighbours(number))
        for number in sorted(covered):
            yield self.misses // 3 + 1, number

    def won(self, table, wager):
        self.misses = 0

    def lost(self, table, wager):
        self.misses += 1

    def saw(self, table, spin):
        if spin.number in WHEEL:
            self.last = [*self.last, spin.number][-2:]
