from croupier.lab import System

LINES = range(1, 37, 6)


class VirtualLoss(System):
    """Up to four six-lines, each on its own 1, 2, 3 progression; begun after four misses or from two spins back."""

    misses = dict.fromkeys(LINES, 0)
    active = {}
    previous = None

    def bets(self, table):
        for n, units in self.active.items():
            yield units, f"line {n}-{n + 5}"

    def saw(self, table, spin):
        hit = next((n for n in LINES if n <= spin.number < n + 6), None)
        self.misses = {n: 0 if n == hit else m + 1 for n, m in self.misses.items()}
        self.active = {n: units + 1 for n, units in self.active.items() if n != hit}
        for n in [self.previous] + [n for n in LINES if self.misses[n] >= 4]:
            if n is not None and len(self.active) < 4:
                self.active.setdefault(n, 1)
        self.previous = hit
