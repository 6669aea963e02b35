from croupier.lab import System

OPPOSITE = {"R": "black", "B": "red"}
PROGRESSION = (1, 3, 7)


class PatternBreaker(System):
    """Note three colours, then bet that the next three do not repeat them."""

    pattern = ""
    phase = "watching"
    position = 0

    def bets(self, table):
        if self.phase == "betting":
            yield PROGRESSION[self.position], OPPOSITE[self.pattern[self.position]]

    def saw(self, table, spin):
        if self.phase == "watching":
            if spin.hit("red"):
                self.pattern += "R"
            elif spin.hit("black"):
                self.pattern += "B"
            if len(self.pattern) == 3:
                self.phase = "betting"
        elif spin.net > 0 or self.position == 2:
            self.restart()
        else:
            self.position += 1
