from croupier.lab import System

CHANCES = ["red", "even", "high"]


class ThreeLabourers(System):
    """A separate cancellation line on each of three even chances. A line that asks for over 40 is written afresh."""

    def __init__(self):
        self.lines = {chance: [1, 1, 2] for chance in CHANCES}

    @staticmethod
    def amount(line):
        return line[0] + line[-1] if len(line) > 1 else line[0]

    def bets(self, table):
        for chance, line in self.lines.items():
            yield self.amount(line), chance

    def saw(self, table, spin):
        for chance in CHANCES:
            line = self.lines[chance]
            if spin.hit(chance):
                line = line[1:-1]
            else:
                line.append(self.amount(line))
            if not line or self.amount(line) > 40:
                line = [1, 1, 2]
            self.lines[chance] = line
