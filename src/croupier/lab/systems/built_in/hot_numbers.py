from collections.abc import Iterator

from croupier.lab import Spin, System, Table

SPINS, NUMBERS = 37, 5


class HotNumbers(System):
    """$summary"""

    hits = [0] * 39
    hot: list[int] = []  # noqa: RUF012 - Every session gets its own copy.
    counted = 0

    def bets(self, table: Table) -> Iterator[tuple[int, int]]:
        for number in self.hot:
            yield 1, number

    def saw(self, table: Table, spin: Spin) -> None:
        self.hits[spin.number] += 1
        self.counted += 1
        if self.counted == SPINS:
            came = [number for number in range(39) if self.hits[number]]
            self.hot = sorted(came, key=lambda number: self.hits[number], reverse=True)[:NUMBERS]
            self.hits = [0] * 39
            self.counted = 0
