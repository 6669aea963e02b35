from croupier.lab import System


def dozen_of(number):
    return (number + 11) // 12 if 1 <= number <= 36 else 0


class Nolly(System):
    """Two dozens; press the one that won, and go up a stage when it wins again."""

    stage = 1
    dozens = (1, 2)
    pressed = None

    def bets(self, table):
        stakes = dict.fromkeys(self.dozens, self.stage + 1)
        if self.pressed:
            stakes[self.pressed] *= 2
        for d, units in stakes.items():
            yield units, f"dozen {d}"

    def saw(self, table, spin):
        d = dozen_of(spin.number)
        if d not in self.dozens:
            self.restart()
        elif self.pressed is None:
            self.pressed = d
        elif d == self.pressed:
            if self.stage == 3:
                self.restart()
            else:
                self.stage += 1
                self.pressed = None
                self.dozens = (1, 2) if d == 1 else (2, 3)
