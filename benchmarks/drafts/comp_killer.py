from croupier.lab import System

LEVELS = [1, 2, 3, 5, 8, 12, 18]


class CompKiller(System):
    """Five double streets and a corner. Climb after a miss, and go back two levels after two hits in a row."""

    def __init__(self):
        self.level = 0
        self.streak = 0
        self.layout = {"line 1-6": 5, "line 7-12": 5, "line 19-24": 5, "line 25-30": 5, "corner 32": 4}

    def bets(self, table):
        multiplier = LEVELS[self.level]
        return [(chips * multiplier, bet) for bet, chips in self.layout.items()]

    def won(self, table, wager):
        self.streak += 1
        if table.bankroll >= table.peak:
            self.restart()
        elif self.streak == 2:
            self.level = max(0, self.level - 2)
            self.streak = 0

    def lost(self, table, wager):
        self.streak = 0
        self.level = min(self.level + 1, len(LEVELS) - 1)
