from croupier.lab import System

CORNERS = {n: {n, n + 1, n + 3, n + 4} for n in range(1, 33) if n % 3 != 0}


class RandomCorners(System):
    """Five corners at random that do not touch. Take off the winner, double after a loss, redraw at a new high."""

    def __init__(self):
        self.corners = []
        self.units = 1

    def begin(self, table):
        self.pick(table)

    def pick(self, table):
        self.corners, covered = [], set()
        while len(self.corners) < 5:
            free = [n for n, numbers in CORNERS.items() if not numbers & covered]
            if not free:
                break
            choice = free[table.random(len(free))]
            self.corners.append(choice)
            covered |= CORNERS[choice]

    def bets(self, table):
        for corner in self.corners:
            yield self.units, f"corner {corner}"

    def saw(self, table, spin):
        if table.bankroll > table.peak or len(self.corners) <= 2:
            self.units = 1
            self.pick(table)
        elif spin.net > 0:
            self.corners = [n for n in self.corners if spin.number not in CORNERS[n]]
        else:
            self.units = min(self.units * 2, 32)
