from typing import NamedTuple

from croupier.lab import System


class Stage(NamedTuple):
    units: int
    spots: tuple
    tries: int


STAGES = [
    Stage(2, ("low",), 2),
    Stage(3, ("dozen 1", "dozen 2"), 1),
    Stage(4, ("line 1-6", "line 13-18", "line 25-30"), 3),
    Stage(6, ("corner 1", "corner 8", "corner 16", "corner 23", "corner 31"), 4),
]


class StagedRecovery(System):
    """Move inward over four stages until the debt is paid, staking more the deeper it is."""

    stage = 0
    tries = 0
    debt = 0

    @property
    def current(self):
        return STAGES[self.stage]

    def bets(self, table):
        extra = round(self.debt / (25 * table.unit))
        for spot in self.current.spots:
            yield self.current.units + extra, spot

    def saw(self, table, spin):
        self.debt = max(0, self.debt - spin.net)
        self.tries += 1
        if self.debt == 0:
            self.stage = self.tries = 0
        elif self.tries >= self.current.tries:
            self.stage, self.tries = min(self.stage + 1, len(STAGES) - 1), 0
