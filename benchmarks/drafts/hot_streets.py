from collections import Counter, deque

from croupier.lab import System


def street_of(number):
    if number < 1 or number > 36:
        return None
    return (number - 1) // 3 * 3 + 1


class HotStreets(System):
    """Watch twenty spins, then play the four hottest streets, adding a unit after every second loss."""

    def __init__(self):
        self.window = deque(maxlen=20)
        self.losses = 0

    def bets(self, table):
        if len(self.window) < self.window.maxlen:
            return
        counts = Counter(street for street in self.window if street is not None)
        for street, _ in counts.most_common(4):
            yield 1 + self.losses // 2, f"street {street}"

    def won(self, table, wager):
        self.losses = 0

    def lost(self, table, wager):
        self.losses += 1

    def saw(self, table, spin):
        self.window.append(street_of(spin.number))
