"""Ten systems of the kinds that people play, each written from the manual alone."""

from croupier.lab import System

RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
OPPOSITE = {"red": "black", "black": "red", "odd": "even", "even": "odd", "low": "high", "high": "low"}
CHANCES = ["red", "black", "odd", "even", "low", "high"]
LEVELS = (
    ((1, "dozen 1"), (1, "dozen 2")),
    ((3, "dozen 2"), (3, "dozen 3"), (1, 0)),
    ((2, "voisins"), (1, "orphelins")),
)


def dozen_of(number):
    return None if number == 0 or number > 36 else (number - 1) // 12 + 1


class FollowTheColour(System):
    last = -1
    units = 1

    def bets(self, table):
        if self.last >= 0:
            yield self.units, "red" if self.last in RED else "black"

    def won(self, table, wager):
        self.units = 1

    def lost(self, table, wager):
        self.units = min(2 * wager.units, table.cap)

    def saw(self, table, spin):
        if 1 <= spin.number <= 36:
            self.last = spin.number


class DropTheWinner(System):
    """Five double streets. Take off the one that won, and double the rest after a loss."""

    lines = [1, 7, 13, 19, 25]
    units = 1

    def bets(self, table):
        for low in self.lines:
            yield self.units, f"line {low}-{low + 5}"

    def lost(self, table, wager):
        self.units *= 2

    def saw(self, table, spin):
        for low in list(self.lines):
            if spin.hit(f"line {low}-{low + 5}"):
                self.lines.remove(low)
        if len(self.lines) < 3 or self.units > 16:
            self.restart()


class RandomCorners(System):
    corners = []

    def bets(self, table):
        yield from ((1, f"corner {n}/{n + 4}") for n in self.corners)

    def saw(self, table, spin):
        if spin.net >= 0:
            self._pick(table, count=4)

    def _pick(self, table, count=3):
        free = [n for n in range(1, 33) if n % 3]
        self.corners = []
        while len(self.corners) < count:
            self.corners.append(free.pop(table.random(len(free))))
        self.corners.sort()


class HotThree(System):
    recent = []

    def bets(self, table):
        if len(self.recent) < 12:
            return
        hot = sorted(set(self.recent))
        hot.sort(key=lambda n: (-self.recent.count(n), self.recent.index(n)))
        for place, number in enumerate(hot[:3], start=1):
            yield 4 - place, number

    def saw(self, table, spin):
        self.recent = (self.recent + [spin.number])[-20:]  # noqa: RUF005


class ColdestStreet(System):
    gaps = [0] * 12

    def bets(self, table):
        coldest = max(range(12), key=lambda n: self.gaps[n])
        if self.gaps[coldest] > 9:
            first = 3 * coldest + 1
            yield 1 + self.gaps[coldest] // 10, f"{first}/{first + 1}/{first + 2}"

    def saw(self, table, spin):
        self.gaps = [0 if spin.hit("street " + str(3 * n + 1)) else gap + 1 for n, gap in enumerate(self.gaps)]


class Levels(System):
    level = 0

    def bets(self, table):
        yield from LEVELS[self.level]

    def saw(self, table, spin):
        if table.bankroll - table.opening >= 40 * table.unit:
            self.stop()
        if table.bankroll >= table.peak:
            self.level = 0
        elif spin.net < 0:
            self.level = (self.level + 1) % len(LEVELS)


class AgainstEveryRun(System):
    runs = [0, 0, 0, 0, 0, 0]

    def bets(self, table):
        for name, run in zip(CHANCES, self.runs, strict=True):
            if run >= 2:
                yield 2 ** min(run - 2, 5), OPPOSITE[name]

    def saw(self, table, spin):
        for i in range(len(CHANCES)):
            self.runs[i] = self.runs[i] + 1 if spin.hit(CHANCES[i]) else 0


class LastTwoDozens(System):
    history = []
    losses = 0

    def _dozens(self):
        found = []
        for number in reversed(self.history):
            dozen = dozen_of(number)
            if dozen is not None and dozen not in found:
                found.append(dozen)
            if len(found) == 2:
                break
        return found

    def bets(self, table):
        return [(3**self.losses, f"dozen {dozen}") for dozen in self._dozens()]

    def saw(self, table, spin):
        self.history.append(spin.number)
        del self.history[:-10]
        self.losses += spin.net < 0
        if spin.net > 0 or self.losses > 3:
            history = self.history
            self.restart()
            self.history = history


class GrowingSplits(System):
    """Add a random split after each loss, and take off any that won."""

    lows = [2]
    chips = [1]

    def bets(self, table):
        for i, low in enumerate(self.lows):
            yield self.chips[i], self._name(low, low + 3)

    @staticmethod
    def _name(low, high):
        return f"split {low}/{high}"

    def saw(self, table, spin):
        hits = [i for i in range(len(self.lows)) if spin.number in (self.lows[i], self.lows[i] + 3)]
        for i in hits[::-1]:
            del self.lows[i], self.chips[i]
        if not self.lows or sum(self.chips) > 30:
            self.restart()
        elif not hits:
            low = 1 + table.random(33)
            if low in self.lows:
                self.chips[self.lows.index(low)] += 1
            else:
                self.lows.insert(0, low)
                self.chips = [1, *self.chips]


class TwoLines(System):
    """A Labouchère for each colour, which sits out after three zeros or when all of the last four were small."""

    red = [1, 1]
    black = [1, 2]
    past = []

    def bets(self, table):
        if self.past.count(0) >= 3 or (len(self.past) > 3 and all(n < 19 for n in self.past[-4:])):
            return
        yield from self._ends(self.red, "red")
        yield from self._ends(self.black, "black")

    def _ends(self, line, bet):
        yield sum(line[:1] + line[1:][-1:]), bet

    def _move(self, line, won):
        if not won:
            line += [min(line[0] + line[-1], 50)]
        elif len(line) > 2:
            line.pop(0)
            line.pop()
        else:
            line[:] = [1, 2]

    def saw(self, table, spin):
        self.past.append(spin.number)
        if spin.staked:
            self._move(self.red, spin.hit("red"))
            self._move(self.black, spin.hit("black"))
        if spin.number == 0:
            self.red, self.black = self.black, self.red


KINDS = [
    FollowTheColour,
    DropTheWinner,
    RandomCorners,
    HotThree,
    ColdestStreet,
    Levels,
    AgainstEveryRun,
    LastTwoDozens,
    GrowingSplits,
    TwoLines,
]
